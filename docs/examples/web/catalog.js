// What the engine offers: its games, with their clauses and options, and its bots.

/** @import { About, Methods, Option, State } from "../rpc.js" */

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
