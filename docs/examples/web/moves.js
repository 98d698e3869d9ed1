// A person's actions: picked, typed or conceded.

/** @import { Action, Refusal } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { correct } from "./correcting.js";
import { $, button, control } from "./dom.js";
import { call, EngineError } from "./engine.js";
import { extended, isLookingBack, stateOf, tryOut } from "./game.js";
import { clearNotice, complain, tell } from "./notice.js";
import { WAIT, whyWait } from "./scene.js";
import { botIn, nameOf, people } from "./seats.js";
import { act, scene } from "./table.js";

const PAGE_ROLLS = "The page rolls the dice. To enter your own rolls, check “Real dice”.";

/** @param {Refusal} refusal */
export function refuse({ message, clause }) {
  complain(message.includes(clause) ? message : `${message} (${clause})`);
}

/**
 * The engine accepts any legal action. Who may send it is for the front end to say.
 * @param {Game} game
 * @param {Action | string} wanted
 */
async function played(game, wanted) {
  if (isLookingBack(game)) throw new Error(whyWait(scene));
  const step = await tryOut(game, wanted);
  if (step.action.type === "concede") {
    if (botIn(game.notes, step.action.player)) throw new Error("Concede only for yourself.");
  } else if (scene.isAutomatic) {
    throw new Error(scene.view.is_chance && !step.refusal ? PAGE_ROLLS : whyWait(scene));
  }
  if (!step.refusal) return extended(game, step);
  refuse(step.refusal);
  return game;
}

/**
 * Play an action, unless the position that it was chosen in has gone.
 * @param {Action | string} action
 */
export function play(action) {
  const seen = scene.game;
  if (seen.isCorrecting) return correct(seen, action).catch(complain);
  return act((game) => (game === seen ? played(game, action) : game));
}

export function dropStaleWait() {
  if (!scene.isAutomatic && $("message").textContent === WAIT) clearNotice();
}

$("typed").onsubmit = (event) => {
  event.preventDefault();
  const text = control("move").value;
  if (scene.game.isCorrecting) return play(text);
  act(async (game) => {
    const action = await call("interpret", { state: stateOf(game), text }).catch((error) => {
      throw error instanceof EngineError && error.problems[0] ? error.problems[0].message : error;
    });
    const next = await played(game, action);
    if (next !== game && control("move").value === text) control("move").value = "";
    return next;
  });
};

$("concede").onclick = () => {
  const { notes } = scene.game;
  const offers = people(notes).map((seat) =>
    button(`${nameOf(notes, seat)} concedes`, () => act((game) => played(game, `concede ${seat}`))),
  );
  const stay = button("Keep playing", clearNotice);
  tell(["Give up this game?"], [...offers, stay]);
  stay.focus();
};
