// The engine's drawing, with a real button laid over each cell, field and die.

import { $, button } from "./dom.js";

const HOOKS = "[data-cell], [data-field], [data-supply], [data-field] [data-die]";

/** The spot that a group of the drawing stands for. gestures.js describes the names. */
function spotOf(group) {
  const { cell, row, column, player, field, supply, die } = group.dataset;
  if (cell) return `cell ${row} ${column}`;
  if (supply) return `supply ${player} ${supply}`;
  if (!die) return `field ${player} ${field}`;
  const around = group.parentNode.closest("[data-field]").dataset;
  return `die ${around.player} ${around.field} ${die}`;
}

/** Lay `cover` over `group` in percent of the drawing, so that it scales along. */
function fit(cover, group, drawing) {
  const box = group.querySelector("rect").getBoundingClientRect();
  const whole = drawing.getBoundingClientRect();
  cover.style.left = `${(100 * (box.left - whole.left)) / whole.width}%`;
  cover.style.top = `${(100 * (box.top - whole.top)) / whole.height}%`;
  cover.style.width = `${(100 * box.width) / whole.width}%`;
  cover.style.height = `${(100 * box.height) / whole.height}%`;
}

const legalCovers = () => [...$("board").querySelectorAll("button.legal")];

function distance(from, to) {
  return Math.abs(to.offsetTop - from.top) + 3 * Math.abs(to.offsetLeft - from.left);
}

const nearest = (from, covers) => covers.sort((a, b) => distance(from, a) - distance(from, b))[0];

let cursor = { top: 0, left: 0 };

export function showBoard(svg, { targets, picked, onPick }) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const { width, height } = drawing.viewBox.baseVal;
  $("board").style.setProperty("--ratio", width / height);
  $("board").replaceChildren(drawing);

  const marked = new Set();
  const covers = [...drawing.querySelectorAll(HOOKS)].map((group) => {
    const spot = spotOf(group);
    const cover = button("", () => onPick(spot));
    cover.dataset.spot = spot;
    cover.ariaLabel = group.dataset.cell ?? spot;
    cover.tabIndex = -1;
    cover.onfocus = () => (cursor = { top: cover.offsetTop, left: cover.offsetLeft });
    cover.classList.toggle("legal", targets.has(spot));
    // Like dice share a spot, and only one of them is in hand.
    cover.classList.toggle("picked", picked.includes(spot) && !marked.has(spot));
    marked.add(spot);
    fit(cover, group, drawing);
    return cover;
  });
  $("board").append(...covers);
  // The board is one stop for the Tab key.
  const entry = nearest(cursor, legalCovers());
  if (entry) entry.tabIndex = 0;
}

/** Left and right go through all legal targets in turn. Up and down go by position. */
$("board").addEventListener("keydown", (event) => {
  const covers = legalCovers();
  const index = covers.indexOf(event.target);
  const go = {
    ArrowLeft: () => covers.at(Math.max(index, 0) - 1),
    ArrowRight: () => covers[(index + 1) % covers.length],
    ArrowUp: () => nearest(cursor, covers.filter((cover) => cover.offsetTop < cursor.top)),
    ArrowDown: () => nearest(cursor, covers.filter((cover) => cover.offsetTop > cursor.top)),
  }[event.key];
  if (!go || event.altKey) return;
  event.preventDefault();
  const next = go();
  if (!next) return;
  for (const cover of covers) cover.tabIndex = cover === next ? 0 : -1;
  next.focus();
});
