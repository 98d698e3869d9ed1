// The log, and stepping through it.

/** @import { Event } from "../rpc.js" */

import { canCorrect, correctButton } from "./correcting.js";
import { $, button, clauseLink, control, element, enable, reveal } from "./dom.js";
import { isLookingBack } from "./game.js";
import { tell } from "./notice.js";
import { act, jump, moved, scene } from "./table.js";

/**
 * The events in the log, by step. Rows that stay are left alone, so a reader keeps their place.
 * @type {Event[][]}
 */
let listed = [];
let shownCursor = 0;
/** Where the slider is, while the board has yet to follow. @type {number | null} */
let slid = null;

/** On a phone, the log is far below what it changes. @param {number} cursor */
async function visit(cursor) {
  await jump(cursor);
  reveal($("board"), $("choices"));
  // At the last step, the buttons under the board are those of the next move.
  const { game } = scene;
  if (canCorrect(game) && !isLookingBack(game)) tell(["The last roll."], [correctButton()]);
}

/** @param {Event[]} events @param {number} cursor */
function row(events, cursor) {
  const lines = events.map(({ type, text, clause }) => {
    const [go, link] = [button(text, () => visit(cursor)), clauseLink(clause)];
    // The slider and the list of clauses serve the keyboard, without hundreds of stops.
    go.tabIndex = link.tabIndex = -1;
    return element("div", { className: type }, go, link);
  });
  return element("li", { hidden: !events.length }, ...lines);
}

export function showLog() {
  const { opening, steps, cursor } = scene.game;
  const [log, wanted] = [$("log"), [opening, ...steps.map((step) => step.events)]];
  const wasLookingBack = shownCursor < listed.length - 1;
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  let same = 0;
  while (same < wanted.length && wanted[same] === listed[same]) same++;
  const isSameHistory = same === wanted.length && same === listed.length;
  for (const stale of [...log.children].slice(same)) stale.remove();
  log.append(...wanted.slice(same).map((events, n) => row(events, same + n)));
  listed = wanted;

  const rows = [...log.querySelectorAll("li")];
  rows.forEach((item, n) => (item.className = n === cursor ? "now" : n > cursor ? "later" : ""));
  if (cursor < steps.length || isSameHistory) {
    const top = rows[cursor].offsetTop - log.scrollTop;
    const isInView = top >= 0 && top + rows[cursor].offsetHeight <= log.clientHeight;
    if (!isInView && (cursor !== shownCursor || !same)) log.scrollTop += top - log.clientHeight / 3;
  } else if (wasAtEnd || wasLookingBack || !same) {
    log.scrollTop = log.scrollHeight;
  }
  shownCursor = cursor;

  Object.assign(control("slider"), { max: steps.length, value: slid ?? cursor });
  $("step").textContent = `step ${cursor} of ${steps.length}`;
  for (const id of ["first", "back"]) enable(id, cursor > 0);
  for (const id of ["forward", "last"]) enable(id, cursor < steps.length);
}

$("first").onclick = () => jump(0);
$("back").onclick = () => act((game) => moved(game, game.cursor - 1));
$("forward").onclick = () => act((game) => moved(game, game.cursor + 1));
$("last").onclick = () => jump(Infinity);
$("slider").oninput = () => {
  const isAsked = slid !== null;
  slid = Number(control("slider").value);
  if (isAsked) return;
  act((game) => {
    const next = moved(game, slid ?? game.cursor);
    slid = null;
    return next;
  });
};
