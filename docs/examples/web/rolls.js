// Real dice: the buttons with which people enter a roll, or say who starts.

/** @import { SpecialDie, State, View } from "../rpc.js" */

import { rulesOf } from "./catalog.js";
import { $, button, element } from "./dom.js";
import { stateOf } from "./game.js";
import { play } from "./moves.js";
import { nameOf } from "./seats.js";
import { jump, scene } from "./table.js";

/** The faces entered so far, and in which state. @type {{state?: State, faces: string[]}} */
let entry = { faces: [] };

/** The different faces of a die. @param {State} state @param {string} name */
function facesOf(state, name) {
  const rules = rulesOf(state);
  const special = /** @type {SpecialDie[][]} */ (rules.special_dice).flat();
  const faces = special.find((die) => die.name === name)?.faces ?? rules[`${name}_faces`];
  return [...new Set(String(faces).split(" "))];
}

/** The dice of Smol Batl that are to be rolled. @param {View} view */
function diceDue({ table, roller }) {
  if (!("picked" in table) || !roller) return [];
  return table.picked.flatMap((field) =>
    table[roller][field].dice.map(({ name }) => ({ field, name })),
  );
}

/** @param {ReturnType<typeof diceDue>} dice @param {string[]} faces */
function notation(dice, faces) {
  const words = dice.map(({ field, name }, n) =>
    field === dice[n - 1]?.field ? `${name}:${faces[n]}` : `${field} ${name}:${faces[n]}`,
  );
  return `roll ${words.join(" ")}`;
}

/** A button for each result of a single die, or of the draw for who starts. */
function askResult() {
  const { game, view } = scene;
  const buttons = (view.odds ?? []).map(({ action }) => {
    const text = "leader" in action ? `${nameOf(game.notes, action.leader)} starts` : action.text;
    return button(text.replace(/^roll (?=\d+$)/, ""), () => play(action));
  });
  return { question: view.game === "smalte" ? `${view.status}: which color?` : "Who starts?", buttons };
}

/**
 * Several dice are asked for one by one, and the last face plays the roll.
 * @param {ReturnType<typeof diceDue>} dice
 * @param {() => void} onFace
 */
function askFace(dice, onFace) {
  const { game, view } = scene;
  if (!dice.length || !view.roller) return null;
  const { faces } = entry;
  const { field, name } = dice[faces.length];
  /** @param {string} face */
  const enter = (face) => {
    if (faces.length === dice.length - 1) return play(notation(dice, [...faces, face]));
    faces.push(face);
    onFace();
  };
  // Every die of the roll has the same buttons, so that none moves under a finger.
  const all = new Set(dice.flatMap((die) => facesOf(game.start, die.name)));
  const buttons = [...all].map((face) => button(face, () => enter(face), "face"));
  for (const one of buttons) one.disabled = !facesOf(game.start, name).includes(`${one.textContent}`);
  const [who, count] = [nameOf(game.notes, view.roller), `${faces.length + 1} of ${dice.length}`];
  return { question: `${who}'s ${name} die in ${field} shows? (${count})`, buttons };
}

/** Each die of the roll, with any face entered. @param {ReturnType<typeof diceDue>} dice */
function showEntered(dice) {
  const { faces } = entry;
  const items = dice.flatMap(({ field, name }, n) => [
    ...(field === dice[n - 1]?.field ? [] : [element("small", {}, field)]),
    element("span", { className: n === faces.length ? "due" : "" }, `${name}:${faces[n] ?? "?"}`),
  ]);
  $("entered").replaceChildren(...items);
}

/** The question and its answers. @param {() => void} onFace */
export function askRoll(onFace) {
  const dice = diceDue(scene.view);
  const asked = askFace(dice, onFace) ?? askResult();
  if (scene.game.isCorrecting) asked.buttons.push(button("cancel", () => jump(Infinity), "quiet"));
  showEntered(dice);
  return asked;
}

export const hasFaces = () => entry.faces.length > 0;

export const takeBackFace = () => entry.faces.pop();

export function dropStaleFaces() {
  const state = scene.canRoll ? stateOf(scene.game) : undefined;
  if (state === entry.state) return;
  entry = { state, faces: [] };
  showEntered([]);
}
