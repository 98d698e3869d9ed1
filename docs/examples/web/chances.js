// What chances are, and a chart of them over a game.

/** @import { Point, Review } from "../rpc.js" */

import { element } from "./dom.js";

export const CHANCES_MEANING = "Chances are the expected score: a win is 1, and a draw a half.";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} score */
const y = (score) => `${100 * (1 - score)}%`;

/** @param {number} score */
const gridLine = (score) => [
  shape("line", { class: "grid", x1: 0, x2: "100%", y1: y(score), y2: y(score) }),
  shape("text", { x: -8, y: y(score), dy: "0.35em" }, `${100 * score}%`),
];

/**
 * No line joins the points, because nothing is known of the steps between them.
 * @param {Review} review
 * @param {string} name p1's.
 */
export function chart({ points, steps, costliest }, name) {
  /** @param {Point} point */
  function mark({ number, value, low, high }) {
    const x = `${(100 * number) / (steps.length || 1)}%`;
    const isMistake = costliest.includes(number);
    return shape(
      "g",
      { class: isMistake ? "point mistake" : "point" },
      shape("circle", { cx: x, cy: y(value), r: isMistake ? 4 : 1.5 }),
      shape("line", { x1: x, x2: x, y1: y(low), y2: y(high) }),
    );
  }
  const drawing = shape(
    "svg",
    { role: "img", "aria-label": `Chart of ${name}'s chances` },
    ...[0, 0.5, 1].flatMap(gridLine),
    shape("text", { x: 0, y: "100%", dy: "1.4em", style: "text-anchor: start" }, "start"),
    shape("text", { x: "100%", y: "100%", dy: "1.4em" }, `step ${steps.length}`),
    // An interval from 0 to 1 means that too few games were finished to measure anything.
    ...points.filter(({ low, high }) => high - low < 1).map(mark),
  );
  const rings = costliest.length ? " Rings mark mistakes." : "";
  const key = `${name}'s chances where they were measured, with a bar for each interval.${rings}`;
  return element("figure", {}, drawing, element("figcaption", {}, element("small", {}, key)));
}
