// Real dice: the buttons with which people enter a roll, or say who starts.

/** @import { SpecialDie, State, View } from "../rpc.js" */

import { rulesOf } from "./catalog.js";
import { $, button, element } from "./dom.js";
import { stateOf } from "./game.js";
import { play } from "./moves.js";
import { nameOf } from "./seats.js";
import { jump, scene } from "./table.js";

/** With more faces than one die can have, a phone shows only those of the die that is due. */
const MOST_FACES = 6;

/**
 * The roll being entered. `due` is the die that is asked for, and a correction has `old` faces.
 * @type {{state?: State, old: string[], faces: string[], due: number}}
 */
let entry = { old: [], faces: [], due: 0 };

/** The cross, then swords, then arrows. @param {string} a @param {string} b */
const inOrder = (a, b) => b[0].localeCompare(a[0]) || a.length - b.length || b.localeCompare(a);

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
  const { old, faces, due } = entry;
  const { field, name } = dice[due];
  const finish = () => play(notation(dice, faces));
  /** @param {string} face */
  const enter = (face) => {
    faces[due] = face;
    if (due === dice.length - 1) return finish();
    entry.due++;
    onFace();
  };
  // Every die of the roll has the same buttons, so that none moves under a finger.
  const all = new Set(dice.flatMap((die) => facesOf(game.start, die.name)));
  const own = facesOf(game.start, name);
  const shown = (all.size > MOST_FACES ? own : [...all]).toSorted(inOrder);
  const buttons = shown.map((face) => button(face, () => enter(face), "face"));
  for (const one of buttons) one.disabled = !own.includes(`${one.textContent}`);
  if (old.length > 1) buttons.push(button("OK", finish, "quiet"));
  const [who, count] = [nameOf(game.notes, view.roller), `${due + 1} of ${dice.length}`];
  return { question: `${who}'s ${name} die in ${field} shows? (${count})`, buttons };
}

/**
 * Each die of the roll, with any face. In a correction, pressing one asks for that die.
 * @param {ReturnType<typeof diceDue>} dice
 */
function showEntered(dice, onPick = () => {}) {
  const { old, faces, due } = entry;
  const items = dice.flatMap(({ field, name }, n) => {
    const [text, className] = [`${name}:${faces[n] ?? "?"}`, n === due ? "due" : ""];
    const pick = () => ((entry.due = n), onPick());
    const die = old.length ? button(text, pick, className) : element("span", { className }, text);
    return field === dice[n - 1]?.field ? [die] : [element("small", {}, field), die];
  });
  $("entered").replaceChildren(...items);
}

/** The question and its answers. @param {() => void} onFace */
export function askRoll(onFace) {
  const dice = diceDue(scene.view);
  const asked = askFace(dice, onFace) ?? askResult();
  if (scene.game.isCorrecting) asked.buttons.push(button("cancel", () => jump(Infinity), "quiet"));
  showEntered(dice, onFace);
  return asked;
}

export const hasFaces = () => entry.due > 0;

export function takeBackFace() {
  if (!hasFaces()) return false;
  entry.due--;
  entry.faces[entry.due] = entry.old[entry.due];
  return true;
}

export function dropStaleFaces() {
  const state = scene.canRoll ? stateOf(scene.game) : undefined;
  if (state === entry.state) return;
  const { isCorrecting, steps, cursor } = scene.game;
  const events = isCorrecting ? steps[cursor].events : [];
  const dice = events.flatMap((event) => (event.type === "dice_rolled" ? event.after : []));
  const old = dice.map(({ face }) => face);
  entry = { state, old, faces: [...old], due: 0 };
  showEntered([]);
}
