// The game and those before it, kept in this browser so that nothing loses one.

/** @import { Game } from "./game.js" */
/** @typedef {ReturnType<typeof pack>} Packed */

import { about } from "./catalog.js";
import { actionsOf, fromRecord, toRecord } from "./game.js";
import { namesOf } from "./seats.js";

const SHELF_SIZE = 10;

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(`boardrules ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Storage may be full or forbidden. @param {string} key @param {unknown} value */
function write(key, value) {
  try {
    localStorage.setItem(`boardrules ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {Game} game */
function pack(game) {
  const { start, notes, position, seed, rolls, cursor, isPaused } = game;
  const actions = actionsOf(game);
  const players = namesOf(notes).join(" vs ");
  const title = `${about(start.game).title}, ${players}, step ${actions.length}`;
  return { title, start, notes, position, actions, seed, rolls, cursor, isPaused };
}

/** The engine replays it, and so checks it. @param {Packed} packed @returns {Promise<Game>} */
export async function unpack(packed) {
  const game = await fromRecord(await toRecord(packed, packed.actions));
  const { seed, rolls, cursor, isPaused } = packed;
  return { ...game, seed, rolls: [...rolls], isPaused, cursor: Math.min(cursor, game.cursor) };
}

/** @param {Game} game */
export const keep = (game) => write("game", pack(game));

/** @returns {Packed | null} */
export const kept = () => read("game");

const stored = read("shelf");

/** The newest comes first. @type {Packed[]} */
export let shelf = Array.isArray(stored) ? stored.filter((packed) => packed?.title) : [];

/** @param {Game} game */
export function shelve(game) {
  const packed = pack(game);
  shelf = [packed, ...shelf].slice(0, SHELF_SIZE);
  write("shelf", shelf);
  return packed;
}

/** @param {Packed} packed */
export function unshelve(packed) {
  shelf = shelf.filter((other) => other !== packed);
  write("shelf", shelf);
}
