// Versions of one game come from other readings, corrected rolls and other moves.

/** @import { Packed } from "./storage.js" */

import { listChangedRules } from "./catalog.js";

/** Older saved games have no id, but their versions share a seed. @param {Packed} packed */
export const idOf = (packed) => packed.id ?? packed.seed;

/**
 * What sets a version apart: its rules, and its action wherever it parts from one of the others.
 * @param {Packed} packed
 * @param {Packed[]} others
 */
export function distinction({ start, actions }, others) {
  const rules = listChangedRules(start);
  const alike = others.filter((other) => listChangedRules(other.start) === rules);
  const forks = alike.map((other) => actions.findIndex((action, n) => action !== other.actions[n]));
  const steps = actions.flatMap((action, n) => (forks.includes(n) ? `step ${n + 1}: ${action}` : []));
  const usual = alike.length < others.length ? "the default rules" : "";
  return [rules || usual, ...steps].filter(Boolean).join("; ");
}
