// The games kept in this browser.
//
// All tabs share localStorage, where each game has a key of its own. A tab that shows a saved game
// takes its key over, and gives it up once another tab has written there. sessionStorage belongs
// to one tab, and says what that tab shows after a reload.

/** @import { Game } from "./game.js" */
/** @typedef {ReturnType<typeof pack>} Packed */

import { about } from "./catalog.js";
import { actionsOf, endingOf, fromRecord, isDecision, randomId, toRecord } from "./game.js";
import { namesOf } from "./seats.js";
import { idOf } from "./versions.js";

const SHOWN = "boardrules game";
/** Each of these keys holds a list of games. Release 0.2.0 wrote the one called "shelf". */
const SAVED = /^boardrules (saved .*|shelf)$/;

/** Where this tab stores its game, and what it last saw there. */
let own = { key: "", value: "" };

/** Storage may be full, forbidden or damaged. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key @param {"localStorage" | "sessionStorage"} store */
const read = (key, store = "localStorage") =>
  attempt(() => JSON.parse(window[store].getItem(key) ?? "null"));

/** @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} store */
const write = (key, value, store = "localStorage") =>
  attempt(() => window[store].setItem(key, JSON.stringify(value))) !== null;

const savedKeys = () => attempt(() => Object.keys(localStorage).filter((k) => SAVED.test(k))) ?? [];

/** @param {string} key @returns {Packed[]} */
const gamesUnder = (key) =>
  [read(key)].flat().filter((one) => one?.title && one.start && Array.isArray(one.actions));

/** @param {Game} game */
export function pack(game) {
  const { start, notes, position, seed, rolls, cursor, loaded, isPaused, hasRealDice } = game;
  const actions = actionsOf(game);
  return {
    title: `${about(start.game).title}, ${namesOf(notes).join(" vs ")}`,
    result: endingOf(game)?.text ?? `at step ${actions.length}`,
    ...{ id: game.id, time: game.time },
    ...{ start, notes, position, actions, seed, rolls, cursor, loaded, isPaused, hasRealDice },
  };
}

/** The engine replays it, and so checks it. @param {Packed} packed @returns {Promise<Game>} */
export async function unpack(packed) {
  const game = await fromRecord(await toRecord(packed, packed.actions));
  const { time, seed, rolls, isPaused, loaded = 0, hasRealDice = false } = packed;
  const cursor = Math.min(packed.cursor, game.cursor);
  const dice = { seed, rolls: { ...rolls }, hasRealDice };
  return { ...game, ...dice, id: idOf(packed), time, cursor, loaded, isPaused };
}

/** @param {Packed} packed */
const headerOf = ({ start, notes, position }) => JSON.stringify([start, { ...notes, date: undefined }, position]);

/** Whether `part` is the same game as `whole`, or its beginning. @param {Packed} whole @param {Packed} part */
const contains = (whole, part) =>
  part.actions.every((action, n) => action === whole.actions[n]) &&
  headerOf(whole) === headerOf(part);

/** @param {Packed} a @param {Packed} b */
const isSame = (a, b) => contains(a, b) && contains(b, a);

/** A file may hold a game that was played here, and then has its date. @param {Game} game */
export function recognized(game) {
  const packed = pack(game);
  const copy = savedKeys().flatMap(gamesUnder).find((one) => isSame(one, packed));
  return copy ? { ...game, id: idOf(copy), time: copy.time } : game;
}

/** @param {Game} game */
export const isWorthKeeping = (game) =>
  game.steps.some(isDecision) || game.opening.length > 0 || actionsOf(game).length > 1;

/** @param {Packed} packed */
const isSaved = (packed) => savedKeys().some((k) => gamesUnder(k).some((g) => contains(g, packed)));

/** The key that this tab may overwrite for a game, if any. @param {Packed} packed */
function keyFor(packed) {
  if (JSON.stringify(read(own.key)) === own.value) return own.key;
  return savedKeys().find((k) => gamesUnder(k).length === 1 && isSame(gamesUnder(k)[0], packed));
}

/** @param {Packed} packed */
function put(packed, key = keyFor(packed) ?? `boardrules saved ${randomId()}`) {
  const isWritten = write(key, [packed]);
  own = { key, value: isWritten ? JSON.stringify([packed]) : own.value };
  return isWritten;
}

/** Store the game on the table, and say whether that worked. @param {Game} game */
export function keep(game) {
  const [packed, isWorthIt] = [pack(game), isWorthKeeping(game)];
  const key = keyFor(packed);
  write(SHOWN, packed, "sessionStorage");
  if (key && !isWorthIt) attempt(() => localStorage.removeItem(key));
  const isSafe = !isWorthIt || (!key && isSaved(packed)) || put(packed, key);
  write(SHOWN, packed);
  write(`boardrules last ${game.start.game}`, game.start);
  return isSafe;
}

/** Whether another tab has taken this game's place. @param {Game} game */
export const isLost = (game) => isWorthKeeping(game) && !isSaved(pack(game));

/** This tab's game. A new tab gets the last one shown in any. @returns {Packed | null} */
export const kept = () => read(SHOWN, "sessionStorage") ?? read(SHOWN);

/** The start of the last game of that name. @param {string} name @returns {Game["start"] | null} */
export const lastStart = (name) => read(`boardrules last ${name}`);

/** Delete a saved game, and the copies of its earlier stages. @param {Packed} packed */
export function remove(packed) {
  for (const key of savedKeys().filter((other) => other !== own.key)) {
    const all = gamesUnder(key);
    const rest = all.filter((other) => !contains(packed, other));
    if (rest.length === all.length) continue;
    if (rest.length) write(key, rest);
    else localStorage.removeItem(key);
  }
}

/** Store a game that is to leave the table, and say whether that worked. @param {Packed} packed */
export function putAway(packed) {
  if (!put(packed)) return isSaved(packed);
  remove(packed);
  return true;
}

/** From now on, `keep` leaves what it has stored so far alone. */
export function startAnother() {
  own = { key: "", value: "" };
}

/** The other games, the newest first, each at its furthest stage. @param {Game} game */
export function savedGames(game) {
  const all = savedKeys().flatMap(gamesUnder);
  all.sort((a, b) => b.actions.length - a.actions.length || (b.time ?? 0) - (a.time ?? 0));
  const listed = [pack(game)];
  for (const one of all) if (!listed.some((other) => contains(other, one))) listed.push(one);
  return listed.slice(1).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}
