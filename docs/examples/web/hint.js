// The engine's best moves for the person to decide.

import { analyst } from "./analyst.js";
import { markActions } from "./board.js";
import { $, button, element } from "./dom.js";
import { stateOf } from "./game.js";
import { play } from "./moves.js";
import { complain, tell } from "./notice.js";
import { nameOf } from "./seats.js";
import { scene } from "./table.js";

/** Small enough for a phone to answer in seconds. */
const BUDGET = 20_000;
const MOST_NAMED = 3;

async function hint() {
  const { game, view } = scene;
  tell(["Thinking…"]);
  const answer = await analyst.ask("evaluate", { state: stateOf(game), budget: BUDGET });
  if (!answer || scene.game !== game) return;
  const top = answer.choices.filter(({ rank }) => rank === 1).map(({ action }) => action);
  const player = view.to_move === "p1" ? "p1" : "p2";
  const chances = answer.chances[player === "p1" ? 0 : 1];
  if (chances === "unknown") {
    return tell(["No hint: under these rules, there was no time to play out even one game."]);
  }
  const basis = {
    exact: "This is exact.",
    model: `A learned player's estimate, on average within ${Math.ceil(100 * answer.error)}% of the results.`,
    playouts: `From ${answer.basis}. A range is a 95% interval.`,
  }[answer.method];
  const named = top.slice(0, MOST_NAMED).join(", ") + (top.length > MOST_NAMED ? ", …" : "");
  const first = view.legal_actions.find(({ text }) => text === top[0]);
  const offer = answer.ties ? "Play one" : "Play it";
  tell(
    [
      answer.ties ? `${answer.ties.slice(0, -1)}: ` : "Try ",
      element("b", {}, named),
      `${top.length > MOST_NAMED ? "" : "."} ${answer.ties ? "Each" : "It"} leaves `,
      `${nameOf(game.notes, player)} chances of ${chances}. `,
      element("small", {}, basis),
    ],
    scene.canDecide && first ? [button(offer, () => play(first))] : [],
  );
  markActions(view, top, "hinted");
}

let thoughts = 0;

$("hint").onclick = async () => {
  $("hint").setAttribute("aria-busy", `${++thoughts > 0}`);
  await hint().catch(complain);
  $("hint").setAttribute("aria-busy", `${--thoughts > 0}`);
};
