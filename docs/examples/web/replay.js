// A game played again, with another roll or under another reading.

/** @import { Action } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { call, EngineError } from "./engine.js";
import { actionsOf, endingOf, fromRecord, stateOf, toRecord, tryOut } from "./game.js";

/** Lines that play the game out. A record ignores a "done" that is not due. @param {Game} game */
function linesOf(game) {
  const actions = actionsOf(game);
  const mayEndInTraining = game.start.game === "smol-batl" && actions.length && endingOf(game);
  return mayEndInTraining ? [...actions, "done"] : actions;
}

/** A record that states no result, since that may change. @param {Game} game */
export const openRecord = async (game, lines = linesOf(game)) =>
  (await toRecord(game, [])) + lines.map((line) => `${line}\n`).join("");

/** @param {Game} game @param {Game} version */
const asVersionOf = ({ id, time, seed, rolls, hasRealDice }, version) =>
  ({ ...version, id, time, seed, rolls, hasRealDice });

/**
 * The game under other readings, as far as its lines hold.
 * @param {Game} game
 * @param {Record<string, unknown>} options
 * @returns {Promise<Game>}
 */
export async function replayed(game, options, lines = linesOf(game)) {
  const text = await openRecord(game, lines);
  try {
    return asVersionOf(game, await fromRecord(text, options));
  } catch (error) {
    const [problem] = error instanceof EngineError ? error.problems : [];
    const index = lines.length + (problem?.line ?? -Infinity) - text.split("\n").length;
    if (index < 0 || index >= lines.length) throw error;
    return replayed(game, options, lines.slice(0, index));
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
  const before = actionsOf(game).slice(0, game.earlier.length + game.cursor);
  const number = before.filter((text) => /^(roll|start) /.test(text)).length;
  const corrections = {
    actions: game.corrections?.actions ?? actionsOf(game),
    rolls: { ...game.corrections?.rolls, [number]: action.text },
  };
  const found = await call("correct_rolls", { start: game.start, ...corrections });
  const next = asVersionOf(game, await fromRecord(await toRecord(game, found.actions)));
  return { ...found, next: { ...next, corrections, loaded: 0, isPaused: false }, roll: action.text };
}

/** The points or the life at the game's last step. @param {Game} game */
export async function scoreOf(game) {
  const state = stateOf({ ...game, cursor: game.steps.length });
  const { table } = await call("view", { state, max_odds: 0 });
  return "picked" in table ? [table.p1.life, table.p2.life] : table.points;
}
