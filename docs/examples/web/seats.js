// Who plays. A record's notes p1 and p2 say it: a person's name, or a bot as in "expert bot".

/** @import { GameRecord } from "../rpc.js" */
/** @import { Game } from "./game.js" */
/** @typedef {GameRecord["notes"]} Notes */
/** @typedef {"p1" | "p2"} Seat */

import { catalog } from "./catalog.js";

/** @type {Seat[]} */
export const SEATS = ["p1", "p2"];
export const LONGEST_NAME = 24;
const SCORE = { smalte: "Points", "smol-batl": "Life" };

/** @param {string} bot */
export const noteFor = (bot) => `${bot} bot`;

/** @param {Notes} notes @param {Seat} seat */
export const botIn = (notes, seat) => catalog.bots.find((bot) => noteFor(bot) === notes[seat]);

/** @param {Notes} notes */
export const people = (notes) => SEATS.filter((seat) => !botIn(notes, seat));

/** Two names that differ, and fit the board. @param {Notes} notes @returns {[string, string]} */
export function namesOf(notes) {
  const [p1, p2] = SEATS.map((seat) => [...(notes[seat] || seat)].slice(0, LONGEST_NAME).join(""));
  return p1 === p2 ? [`${p1} 1`, `${p2} 2`] : [p1, p2];
}

/** @param {Notes} notes @param {Seat} seat */
export const nameOf = (notes, seat) => namesOf(notes)[SEATS.indexOf(seat)];

/** Put the names into a sentence that says p1 and p2. @param {Notes} notes @param {string} text */
export const named = (notes, text) =>
  text.replace(/\bp[12]\b/g, (seat) => nameOf(notes, seat === "p1" ? "p1" : "p2"));

/** Such as "Life: Ann 20, Bo 18". @param {Game} game @param {number[]} score */
export function standing({ start, notes }, score) {
  const each = namesOf(notes).map((name, n) => `${name} ${score[n]}`);
  return `${SCORE[start.game]}: ${each.join(", ")}`;
}
