// A move for the person to decide: the expert's at once, and its chances once they are measured.

/** @import { Evaluation, State } from "../rpc.js" */

import { analyst } from "./analyst.js";
import { markActions } from "./board.js";
import { CHANCES_MEANING } from "./chances.js";
import { $, element, reveal } from "./dom.js";
import { call } from "./engine.js";
import { stateOf } from "./game.js";
import { play } from "./moves.js";
import { clearNotice, complain, tell } from "./notice.js";
import { nameOf } from "./seats.js";
import { scene } from "./table.js";

/** @typedef {{state: State, guess?: string, answer?: Evaluation}} Hint */

const MOST_NAMED = 3;
const WAIT = "Measuring its chances. Playing out many games takes a while, but you can move now.";

/** The hint for the position shown. @type {Hint | null} */
let current = null;

// These change in place, so that a late answer moves no focus and reopens no dismissed notice.
const [words, details, offer] = [element("span"), element("p"), element("button", {}, "Play it")];

/**
 * The best moves, with the guess first if it is one of them.
 * @param {Evaluation} answer
 * @param {string} guess
 */
function bestOf({ choices, chances }, guess) {
  if (chances.includes("unknown")) return [];
  const top = choices.filter(({ rank }) => rank === 1);
  return top.sort((a, b) => Number(b.action === guess) - Number(a.action === guess));
}

/** @param {Hint} hint */
function write({ guess, answer }) {
  if (!guess) return words.replaceChildren("Thinking…");
  const { game, view } = scene;
  const player = view.to_move === "p1" ? "p1" : "p2";
  const top = answer ? bestOf(answer, guess) : [];
  const moves = top.length ? top.map(({ action }) => action) : [guess];
  const chances = top[0]?.chances?.[player === "p1" ? 0 : 1];
  words.replaceChildren(
    moves[0] === guess ? "Try " : `The hint has changed from ${guess}. Try `,
    element("b", {}, moves[0]),
    chances ? `. It leaves ${nameOf(game.notes, player)} chances of ${chances}.` : ".",
    answer && !chances ? " Its chances could not be measured." : "",
  );
  const named = moves.slice(0, MOST_NAMED).join(", ") + (moves.length > MOST_NAMED ? ", …" : ".");
  const basis = answer ? `${answer.summary} ${chances ? CHANCES_MEANING : ""}` : WAIT;
  details.replaceChildren(
    top.length > 1 && answer?.ties ? `${answer.ties.slice(0, -1)}: ${named} ` : "",
    element("small", {}, basis),
  );
  offer.onclick = () => play(moves[0]);
  if (!details.isConnected) $("offers").append(...(scene.canDecide ? [offer] : []), details);
  markActions(view, moves, "hinted");
}

const isMeasuring = () => Boolean(current && !current.answer);

function refresh() {
  $("hint").setAttribute("aria-busy", String(isMeasuring()));
  if (!words.isConnected) return;
  if (current) write(current);
  else clearNotice();
}

/** On a phone, the board and the move matter more than the small print. */
const bringIntoSight = () => reveal($("notice"), $("board"), words);

/** @param {Hint} hint */
async function find(hint) {
  const { state } = hint;
  hint.guess = (await call("bot", { state, name: "expert" })).text;
  if (hint !== current) return;
  refresh();
  if (words.isConnected) bringIntoSight();
  hint.answer = (await analyst.ask("evaluate", { state })) ?? undefined;
}

export function dropStaleHint() {
  if (!current || current.state === stateOf(scene.game)) return;
  if (isMeasuring()) analyst.stop();
  current = null;
  refresh();
}

$("hint").onclick = async () => {
  const isNew = !current;
  const hint = (current ??= { state: stateOf(scene.game) });
  tell([words]);
  refresh();
  bringIntoSight();
  if (!isNew) return;
  await find(hint).catch((error) => hint === current && complain(error));
  // It failed, or another question took the analyst. The next press asks again.
  if (hint === current && !hint.answer) current = null;
  refresh();
};
