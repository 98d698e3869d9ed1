// A game played again, with another roll or under another reading.
//
// It goes through the engine as a record's text, where a "done" is inferred if it is missing and
// ignored if it is not due.

/** @import { Action } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { call, EngineError } from "./engine.js";
import { actionsOf, endingOf, fromRecord, stateOf, toRecord, tryOut } from "./game.js";

/** The lines that play a game out. Nobody trains on once it has ended. @param {Game} game */
function linesOf(game) {
  const actions = actionsOf(game);
  const mayEndInTraining = game.start.game === "smol-batl" && actions.length && endingOf(game);
  return mayEndInTraining ? [...actions, "done"] : actions;
}

/** A record that states no result, since that may change. @param {Game} game */
export const openRecord = async (game, lines = linesOf(game)) =>
  (await toRecord(game, [])) + lines.map((line) => `${line}\n`).join("");

/**
 * A version of the game, as far as the lines hold. `fault` says why the next one does not.
 * @param {Game} game
 * @param {Record<string, unknown>} options
 * @returns {Promise<{next: Game, fault?: string}>}
 */
export async function replayed(game, options, lines = linesOf(game)) {
  const text = await openRecord(game, lines);
  try {
    const { id, time, seed, rolls, hasRealDice } = game;
    return { next: { ...(await fromRecord(text, options)), id, time, seed, rolls, hasRealDice } };
  } catch (error) {
    const [problem] = error instanceof EngineError ? error.problems : [];
    const index = lines.length + (problem?.line ?? -Infinity) - text.split("\n").length;
    if (index < 0 || index >= lines.length) throw error;
    const { next } = await replayed(game, options, lines.slice(0, index));
    return { next, fault: problem.message };
  }
}

/**
 * Put another roll after the cursor, and replay what followed.
 * @param {Game} game
 * @param {Action | string} roll
 */
export async function corrected(game, roll) {
  const { action, refusal, is_chance } = await tryOut(game, roll);
  if (refusal || !is_chance) throw new Error(refusal?.message ?? "Enter a roll, or cancel.");
  // What the last roll allows is still for its player to choose.
  const lines = game.cursor === game.steps.length - 1 ? actionsOf(game) : linesOf(game);
  const index = game.earlier.length + game.cursor;
  const { next, fault } = await replayed(game, {}, lines.with(index, action.text));
  return { next: { ...next, loaded: 0, isPaused: false }, fault, roll: action.text };
}

/** The points or the life at the game's last step. @param {Game} game */
export async function scoreOf(game) {
  const state = stateOf({ ...game, cursor: game.steps.length });
  const { table } = await call("view", { state, max_odds: 0 });
  return "picked" in table ? [table.p1.life, table.p2.life] : table.points;
}
