// The review of a finished game: luck against skill, and the decisions that cost most.

/** @import { Review, ReviewStep, Step } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { Analyst } from "./analyst.js";
import { focusBoard } from "./board.js";
import { $, button, element, percent } from "./dom.js";
import { actionsOf } from "./game.js";
import { complain, tell } from "./notice.js";
import { nameOf, namesOf } from "./seats.js";
import { jump, scene } from "./table.js";

/** A review has its own, so that a hint does not end it. */
const reviewer = new Analyst();

/** The history that the panel is about. @type {Step[] | null} */
let reviewed = null;

/** @param {Game} game @param {ReviewStep} step */
function mistake(game, { number, player, action, best, cost }) {
  const text = `${nameOf(game.notes, player)} played ${action}; ${best} was ${percent(cost)} better.`;
  const go = async () => {
    await jump(number - 1);
    tell([text]);
    $("board").scrollIntoView({ block: "nearest" });
  };
  return element("li", {}, button(`Step ${number}: ${text}`, go));
}

/** @param {Game} game @param {Review} result */
function report(game, { start, luck, cost, unexplained, costliest, steps }) {
  const names = namesOf(game.notes);
  /** @param {number} gain For p1. */
  const favor = (gain) => `${percent(Math.abs(gain))} to ${names[gain < 0 ? 1 : 0]}`;
  const rows = [
    ["Chances at the start", `${percent(start)} for ${names[0]}`],
    ["Luck of the dice", favor(luck)],
    ...names.map((name, n) => [`Decisions by ${name}`, `${percent(cost[n])} given away`]),
    ["Unexplained", favor(unexplained)],
  ];
  const cells = rows.flatMap(([term, value]) => [
    element("dt", {}, term),
    element("dd", {}, value),
  ]);
  return [
    element("dl", {}, ...cells),
    element("h3", {}, costliest.length ? "Costliest decisions" : "No decision cost anything"),
    element("ul", { className: "rows" }, ...costliest.map((n) => mistake(game, steps[n - 1]))),
  ];
}

function close() {
  reviewer.stop();
  if ($("review").contains(document.activeElement)) focusBoard();
  $("review").hidden = true;
  reviewed = null;
}

/** @param {Node[]} findings */
function show(findings) {
  $("findings").replaceChildren(...findings);
  $("review").hidden = false;
  $("review").scrollIntoView({ block: "nearest" });
}

export async function review() {
  const { game } = scene;
  if (reviewed === game.steps) return show([...$("findings").children]);
  const ticket = (reviewed = game.steps);
  const waiting = element("p", {}, "Weighing every step. This can take a few minutes.");
  show([waiting, element("progress", { title: "Reviewing" })]);
  const question = { start: game.start, actions: actionsOf(game) };
  const result = await reviewer.ask("review", question).catch(complain);
  if (ticket !== reviewed) return;
  if (result) show(report(game, result));
  else close();
}

export function dropStaleReview() {
  if (reviewed && reviewed !== scene.game.steps) close();
}

$("close-review").onclick = close;
