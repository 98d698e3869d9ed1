// What the engine offers: its games, with their clauses and options, and its bots.

/** @import { About, Methods, Option, SpecialDie, State } from "../rpc.js" */

import { spaced } from "./dom.js";
import { call } from "./engine.js";

/** @type {Methods["describe"]["result"]} */
export const catalog = { games: [], bots: [] };

export async function loadCatalog() {
  Object.assign(catalog, await call("describe", {}));
}

/** @param {string} game */
export const about = (game) => /** @type {About} */ (catalog.games.find((g) => g.name === game));

/** @param {Option} option */
export const isReading = (option) => option.values.length > 0;

/** @param {State} state @returns {Record<string, unknown>} */
export const rulesOf = (state) => ({ ...state.rules });

/** @param {Option} option @param {unknown} value */
export const meaningOf = (option, value) => option.meanings[option.values.indexOf(String(value))];

/**
 * A name and a value for each option that differs from its default.
 * @param {State} state
 * @param {string[]} names The players'.
 */
export function changedRules(state, names = ["p1", "p2"], options = about(state.game).options) {
  return options.flatMap(({ name, default: usual }) => {
    const value = rulesOf(state)[name];
    if (!Array.isArray(value)) return value === usual ? [] : [[spaced(name), spaced(`${value}`)]];
    return /** @type {SpecialDie[][]} */ (value).flatMap((dice, n) =>
      dice.map((die) => [die.name, `${die.faces} (${names[n]})`]),
    );
  });
}

/** The same on one line, which may be empty. @param {Parameters<typeof changedRules>} given */
export const listChangedRules = (...given) =>
  changedRules(...given)
    .map((pair) => pair.join(": "))
    .join("; ");
