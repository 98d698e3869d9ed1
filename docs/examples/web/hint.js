// The engine's best move for the person to decide.

import { analyst } from "./analyst.js";
import { highlight } from "./board.js";
import { $, button, element, percent } from "./dom.js";
import { stateOf } from "./game.js";
import { play } from "./moves.js";
import { complain, tell } from "./notice.js";
import { nameOf } from "./seats.js";
import { scene } from "./table.js";

/** Small enough for a phone to answer in seconds. */
const BUDGET = 20_000;

async function hint() {
  const { game, view } = scene;
  tell(["Thinking…"]);
  const answer = await analyst.ask("evaluate", { state: stateOf(game), budget: BUDGET });
  if (!answer || scene.game !== game) return;
  const [best] = answer.choices;
  const index = view.legal_actions.findIndex(({ text }) => text === best.action);
  const { player, piece, places } = view.gestures[index];
  const chances = percent(player === "p1" ? best.score : 1 - best.score);
  tell(
    [
      "Try ",
      element("b", {}, best.action),
      `. It leaves ${nameOf(game.notes, player)} chances of ${chances}. `,
      element("small", {}, `Basis: ${answer.basis}.`),
    ],
    scene.canDecide ? [button("Play it", () => play(view.legal_actions[index]))] : [],
  );
  highlight(piece ? [piece, ...places] : places, "hinted");
}

let thoughts = 0;

$("hint").onclick = async () => {
  $("hint").setAttribute("aria-busy", `${++thoughts > 0}`);
  await hint().catch(complain);
  $("hint").setAttribute("aria-busy", `${--thoughts > 0}`);
};
