// A game as a value: its history, its dice and its seats. The engine itself keeps nothing.

/** @import { Action, Event, State, Step } from "../rpc.js" */
/** @import { Notes } from "./seats.js" */

/**
 * @typedef {object} Game
 * @property {string} id All versions of a game share it.
 * @property {number | undefined} time When its last step was played.
 * @property {State} start
 * @property {Event[]} opening What happened before any action, as in a position before a battle.
 * @property {string | null} position That position's text, since `start` comes after the events.
 * @property {string[]} earlier The actions of a record that is too long to step through.
 * @property {State} base The state before `steps`.
 * @property {Step[]} steps
 * @property {number} cursor How many of the steps the board shows.
 * @property {Notes} notes
 * @property {string} seed
 * @property {Record<number, string | string[]>} rolls All that were loaded or drawn, by number.
 * @property {number} loaded How many of the steps came from a record.
 * @property {boolean} hasRealDice Whether people enter the rolls.
 * @property {boolean} [isCorrecting] Whether they are entering the roll after the cursor anew.
 * @property {{actions: string[], rolls: Record<number, string>}} [corrections] The game as it was
 *   played, and the rolls corrected since. So correcting a roll back brings back all that followed.
 * @property {boolean} isPaused Whether the dice and the bots wait for a person's word.
 */

import { timeOf } from "./dates.js";
import { call } from "./engine.js";
import { namesOf, people } from "./seats.js";

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join();

/** ?seed=7 fixes the dice. */
const newSeed = () => new URLSearchParams(location.search).get("seed") ?? randomId();

/** @param {Step[]} steps */
const rollsIn = (steps) => steps.filter((step) => step.is_chance).map(({ action }) => action.text);

/** @param {Step} step */
export const isDecision = (step) => !step.is_chance;

/** @param {Game} game */
export const stateOf = (game) => game.steps[game.cursor - 1]?.state ?? game.base;

/** @param {Game} game */
export const actionsOf = (game) => [...game.earlier, ...game.steps.map((s) => s.action.text)];

/** @param {Game} game */
export const isLookingBack = (game) => game.cursor < game.steps.length;

/** @param {Game} game */
export const endingOf = ({ steps, opening }) =>
  (steps.at(-1)?.events ?? opening).find(({ type }) => type === "game_ended");

/**
 * @param {string} name
 * @param {Record<string, unknown>} options
 * @param {Notes} notes
 * @returns {Promise<Game>}
 */
export async function begin(name, options, notes, hasRealDice = false) {
  const { state, events } = await call("new_game", { game: name, options, names: namesOf(notes) });
  const history = { start: state, base: state, opening: events, position: null, earlier: [] };
  const dice = { seed: newSeed(), rolls: {}, hasRealDice };
  const progress = { steps: [], cursor: 0, loaded: 0, isPaused: false };
  return { id: randomId(), time: Date.now(), notes, ...history, ...dice, ...progress };
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} options Readings that override the record's.
 * @returns {Promise<Game>}
 */
export async function fromRecord(text, options = {}) {
  let record = await call("read_record", { text, options });
  const { notes } = record;
  // The names are in the record, so only a second reading can tell the events with them.
  if (notes.p1 || notes.p2) {
    record = await call("read_record", { text, options, names: namesOf(notes) });
  }
  const { start, steps, actions, opening_events: opening } = record;
  return {
    id: randomId(),
    time: notes.date ? timeOf(notes.date) : Date.now(),
    start,
    opening,
    position: opening.length ? record.position : null,
    earlier: steps ? [] : actions,
    base: steps ? start : record.state,
    steps: steps ?? [],
    cursor: steps?.length ?? 0,
    notes,
    seed: newSeed(),
    rolls: rollsIn(steps ?? []),
    loaded: steps?.length ?? 0,
    hasRealDice: false,
    isPaused: true,
  };
}

/** @param {Pick<Game, "start" | "notes" | "position">} game @param {string[]} actions */
export const toRecord = ({ start, notes, position }, actions) =>
  call("write_record", { start, actions, notes, position });

/** Ask what an action would do. @param {Game} game @param {Action | string} action */
export const tryOut = (game, action) =>
  call("apply", { state: stateOf(game), action, names: namesOf(game.notes) });

/** @param {Game} game @param {Step} step @returns {Game} */
export function extended(game, step) {
  const steps = [...game.steps, step];
  const progress = { steps, cursor: game.cursor + 1, corrections: undefined, isPaused: false };
  return { ...game, ...progress, time: Date.now() };
}

/** Play on from the position shown, without what came after. @param {Game} game @returns {Game} */
export const resumed = (game) => ({
  ...game,
  steps: game.steps.slice(0, game.cursor),
  loaded: game.cursor < game.loaded ? 0 : game.loaded,
  corrections: undefined,
  isCorrecting: false,
  isPaused: false,
});

/** Its key in `rolls`. @param {Game} game */
export const nextRoll = (game) => game.earlier.length + rollsIn(game.steps).length;

/** @param {Game} game */
export async function afterRoll(game) {
  // A roll stands wherever it still fits, so Undo and another move never earn a fresh one.
  const number = nextRoll(game);
  const known = [game.rolls[number] ?? []].flat();
  for (const roll of known) {
    const step = await tryOut(game, roll).catch(() => null); // A file may have named it.
    if (step && !step.refusal) return extended(game, step);
  }
  const roll = await call("roll", { state: stateOf(game), seed: `${game.seed} roll ${number}` });
  const rolls = { ...game.rolls, [number]: [...known, roll.text] };
  return extended({ ...game, rolls }, await tryOut(game, roll));
}

/** @param {Game} game @param {string} name */
export async function afterBot(game, name) {
  const seed = `${game.seed} bot ${game.cursor}`;
  return extended(
    game,
    await tryOut(game, await call("bot", { state: stateOf(game), name, seed })),
  );
}

/** The last step that a person entered. @param {Game} game */
function lastEntry({ steps, notes, hasRealDice }) {
  const seats = people(notes);
  return steps.findLastIndex((step) =>
    isDecision(step) ? seats.includes(step.gesture.player) : hasRealDice,
  );
}

/** @param {Game} game */
export const canUndo = (game) => !isLookingBack(game) && lastEntry(game) >= 0;

/** Take back a person's last entry, and all that followed from it. @param {Game} game */
export const undone = (game) => resumed({ ...game, cursor: lastEntry(game) });
