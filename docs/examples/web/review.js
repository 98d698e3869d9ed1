// The review of a finished game: luck against skill, and the decisions that cost most.

/** @import { Review, ReviewStep, Step } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { Analyst } from "./analyst.js";
import { focusBoard, markActions } from "./board.js";
import { CHANCES_MEANING, chart } from "./chances.js";
import { $, button, element, reveal } from "./dom.js";
import { actionsOf } from "./game.js";
import { complain, tell } from "./notice.js";
import { named, nameOf } from "./seats.js";
import { jump, scene } from "./table.js";

/** A review has its own, so that a hint does not end it. */
const reviewer = new Analyst();

/** The history that the panel is about. @type {Step[] | null} */
let reviewed = null;

/** @param {Game} game @param {ReviewStep} step */
function mistake(game, { number, player, action, best, chances, cost_text }) {
  const [kept, left] = chances ?? [];
  const text =
    `${nameOf(game.notes, player)} played ${action}; ${best} was better. ` +
    `It cost ${cost_text} percentage points. ` +
    `Chances: ${left} as played, ${kept} with the better move.`;
  const go = async () => {
    await jump(number - 1);
    const key = "A solid frame marks the move played, and a dotted one the better move.";
    tell([`${text} `, element("small", {}, key)]);
    markActions(scene.view, [action], "played");
    markActions(scene.view, [`${best}`], "hinted");
    reveal($("board"));
  };
  return element("li", {}, button(`Step ${number}: ${text}`, go));
}

/** @param {Game} game @param {Review} result */
function report(game, result) {
  const { findings, summary, costliest, steps } = result;
  const mistakes = [
    element("h3", {}, "Costliest mistakes"),
    element("ul", { className: "rows" }, ...costliest.map((n) => mistake(game, steps[n - 1]))),
  ];
  return [
    ...findings.map((finding) => element("p", {}, named(game.notes, finding))),
    element("p", {}, element("small", {}, `${summary} ${CHANCES_MEANING}`)),
    chart(result, nameOf(game.notes, "p1")),
    ...(costliest.length ? mistakes : []),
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
  reveal($("review"));
}

export async function review() {
  const { game } = scene;
  if (reviewed === game.steps) return show([...$("findings").children]);
  const ticket = (reviewed = game.steps);
  const waiting = element("p", {}, "Playing out the moments that mattered. This can take a few minutes.");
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
