// Real dice: the buttons with which people enter a roll, or say who starts.

/** @import { SpecialDie, State, View } from "../rpc.js" */

import { rulesOf } from "./catalog.js";
import { button } from "./dom.js";
import { play } from "./moves.js";
import { nameOf } from "./seats.js";
import { jump, scene } from "./table.js";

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
 * @param {string[]} faces Those entered so far.
 * @param {(faces: string[]) => void} enter
 */
function askFace(faces, enter) {
  const { game, view } = scene;
  const dice = diceDue(view);
  if (!dice.length || !view.roller) return null;
  const { field, name } = dice[faces.length];
  const buttons = facesOf(game.start, name).map((face) => {
    const all = [...faces, face];
    const isLast = all.length === dice.length;
    return button(face, () => (isLast ? play(notation(dice, all)) : enter(all)), "face");
  });
  if (faces.length)
    buttons.push(button(`not ${faces.at(-1)}`, () => enter(faces.slice(0, -1)), "quiet"));
  const [who, count] = [nameOf(game.notes, view.roller), `${faces.length + 1} of ${dice.length}`];
  return { question: `${who}'s ${name} die in ${field} shows? (${count})`, buttons };
}

/** The question and its answers. @param {Parameters<typeof askFace>} entry */
export function askRoll(...entry) {
  const asked = askFace(...entry) ?? askResult();
  if (scene.game.isCorrecting) asked.buttons.push(button("cancel", () => jump(Infinity), "quiet"));
  return asked;
}
