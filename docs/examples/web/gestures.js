// Which picks on the board spell which action, going by the engine's gestures.

/** @import { Action, Gesture, View } from "../rpc.js" */

/**
 * The orders in which spots can be picked: the piece first, and places in any.
 * @param {Gesture} gesture
 */
function spellings({ piece, places }) {
  const orders = places.length > 1 ? [places, [...places].reverse()] : [places];
  return orders.map((order) => (piece ? [piece, ...order] : order));
}

/**
 * After the spots `picked`: the legal `actions` they spell, and the `targets` that lead on.
 * @param {View} view
 * @param {string[]} picked
 */
export function choices(view, picked) {
  /** @type {Action[]} */
  const actions = [];
  /** @type {Set<string>} */
  const targets = new Set();
  view.gestures.forEach((gesture, index) => {
    for (const spots of spellings(gesture)) {
      if (!picked.every((spot, n) => spot === spots[n])) continue;
      if (spots.length === picked.length) actions.push(view.legal_actions[index]);
      else targets.add(spots[picked.length]);
    }
  });
  return { actions, targets };
}

/** @param {string | undefined} spot */
const kindOf = (spot) => spot?.split(" ")[0];

/** The name of the field that a spot is or lies in, or "supply". @param {string} spot */
export const placeOf = (spot) => (kindOf(spot) === "supply" ? "supply" : spot.split(" ")[2]);

/**
 * The spots that are picked once `spot` is clicked.
 * @param {View} view
 * @param {string[]} picked
 * @param {string} spot
 * @param {string | undefined} around The field that a die lies in.
 * @returns {string[]}
 */
export function pick(view, picked, spot, around) {
  if (picked.includes(spot)) return picked.slice(0, picked.indexOf(spot));
  const held = picked.slice(0, 1);
  // With a piece in hand, a die stands for its field, unless the piece came from there.
  const isTarget = around && choices(view, held).targets.has(around);
  if (isTarget && held.length && placeOf(held[0]) !== placeOf(around)) {
    return pick(view, picked, around, undefined);
  }
  if (kindOf(spot) === "supply" || view.gestures.some(({ piece }) => piece === spot)) return [spot];
  if (!around) return [...held, spot];
  const isPlace = held[0] === around || isTarget;
  return isPlace && kindOf(held[0]) !== "die" ? pick(view, picked, around, undefined) : [spot];
}

/** Whether `picked` is one piece of the mover's. @param {View} view @param {string[]} picked */
export function isHolding(view, picked) {
  const [kind, owner] = picked[0].split(" ");
  return picked.length === 1 && ["die", "supply"].includes(kind) && owner === view.to_move;
}

/**
 * What picks that spell no action seem to mean. It is never played: the engine says what is wrong.
 * @param {View} view
 * @param {string[]} picked
 */
export function guess(view, picked) {
  const [[kind, owner, place, die], second] = picked.map((spot) => spot.split(" "));
  if (kind === "cell") return `paint ${owner}`;
  const isOwn = owner === view.to_move;
  if (!second) return kind === "field" && !isOwn ? `assign ${place}` : null;
  const [, targetOwner, target] = second;
  if (!isOwn || targetOwner !== owner) return null;
  if (kind === "field") return `reroll ${place} ${target}`;
  if (kind === "supply") return `place ${place} ${target}`;
  const isTraining = view.legal_actions.some(({ type }) => type === "done");
  if (!isTraining || place !== "training") return `move ${die} ${place} ${target}`;
  return `${target === place ? "trade" : "promote"} ${die} ${target}`;
}

/**
 * A short name for a spot that gets a button. Cells are large enough.
 * @param {string} spot
 * @param {boolean} isPlaceKnown
 */
export function label(spot, isPlaceKnown = false) {
  const [kind, , place, die] = spot.split(" ");
  const which = isPlaceKnown ? die : `${die} in ${place}`;
  return { field: place, supply: `${place} die`, die: which }[kind] ?? "";
}
