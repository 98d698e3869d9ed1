// A game together with all that the engine says about the position shown.

/** @import { Game } from "./game.js" */
/** @typedef {Awaited<ReturnType<typeof look>>} Scene */

import { call } from "./engine.js";
import { isDecision, isLookingBack, stateOf } from "./game.js";
import { botIn, namesOf, people } from "./seats.js";

/** Enough for the results of one die. Larger rolls are entered die by die. */
const MOST_ODDS = 9;
export const WAIT = "Wait for your turn.";

/** The places of the last decision, or of a bot's whole turn. @param {Game} game */
function lastPlaces({ steps, cursor, notes }) {
  const decisions = steps
    .slice(0, cursor)
    .filter(isDecision)
    .map((step) => step.gesture);
  const last = decisions.at(-1);
  if (!last || !botIn(notes, last.player)) return last?.places ?? [];
  const before = decisions.findLastIndex(({ player }) => player !== last.player);
  return decisions.slice(before + 1).flatMap(({ places }) => places);
}

/** @param {Game} game */
export async function look(game) {
  const [state, names] = [stateOf(game), namesOf(game.notes)];
  const [facing, mark] = [people(game.notes)[0], lastPlaces(game)];
  const [view, svg] = await Promise.all([
    call("view", { state, names, max_odds: game.hasRealDice ? MOST_ODDS : 0 }),
    call("draw", { state, names, facing, mark, bare: true }),
  ]);
  const bot = view.to_move ? botIn(game.notes, view.to_move) : undefined;
  const isLive = !isLookingBack(game) && !view.outcome;
  const isAutomatic = isLive && (view.is_chance ? !game.hasRealDice : Boolean(bot));
  const canDecide = isLive && !view.is_chance && !bot;
  const canRoll = view.is_chance && game.hasRealDice && (isLive || Boolean(game.isCorrecting));
  return { game, view, svg, mark, bot, isLive, isAutomatic, canDecide, canRoll };
}

/** Why nobody may decide now, and how to play on. @param {Scene} scene */
export function whyWait({ game, view, canRoll }) {
  if (canRoll) return "Enter the roll first, with the buttons.";
  if (isLookingBack(game))
    return "This is an earlier position. Press “Play on from here”, or go back to the latest.";
  if (view.outcome) return "The game is over. Undo, or start a new game.";
  if (game.isPaused) return "The game is paused. Press “Play on” first.";
  return WAIT;
}
