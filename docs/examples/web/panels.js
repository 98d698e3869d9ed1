// The text around the board. Every sentence about the game is the engine's own.

/** @import { Event } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { about, changedRules } from "./catalog.js";
import { $, capitalized, control, element, enable, spaced } from "./dom.js";
import { canUndo, isLookingBack } from "./game.js";
import { explained } from "./help.js";
import { namesOf, people } from "./seats.js";
import { scene } from "./table.js";

/**
 * A lone person with no name needs telling which seat is theirs.
 * @param {Game} game
 * @param {string} name
 */
const you = ({ notes }, name) => (people(notes).join() === name ? " (you)" : "");

export function showPanels() {
  const { game, view, isLive } = scene;
  const { title, credit } = about(view.game);
  document.title = $("title").textContent = title;
  document.body.dataset.game = view.game;
  $("seats").textContent = namesOf(game.notes)
    .map((name) => name + you(game, name))
    .join(" vs ");
  $("status").textContent = view.status;
  $("status").className = view.outcome ? "over" : isLookingBack(game) && !scene.canRoll ? "past" : "";
  $("explanation").replaceChildren(...explained(view.explanation, game.start));
  $("position").textContent = view.position;
  $("caveat").textContent = spaced(view.caveat ?? "");
  $("credit").textContent = credit;
  const example = view.legal_actions[0]?.text;
  control("move").placeholder = example ? `e.g. ${example}` : "Type a move";
  control("real-dice").checked = game.hasRealDice;
  document.body.dataset.rolling = String(scene.canRoll);
  $("hint").hidden = scene.canRoll;
  enable("undo", canUndo(game));
  enable("hint", view.to_move && (!isLive || scene.canDecide));
  enable("concede", isLive && people(game.notes).length);
  showRecent(game);
  showFacts(game);
}

/** The last event, and the last battle. @param {Game} game */
function showRecent({ opening, base, steps, cursor }) {
  const past = [{ events: opening, state: base }, ...steps.slice(0, cursor)];
  const latest = past.at(-1)?.events.findLast(({ type }) => type !== "game_ended");
  $("latest").textContent = latest?.text ?? "";

  const battle = past.findLast(({ events }) => events.some(({ type }) => type === "attacked"));
  $("battle").hidden = !battle;
  if (!battle || battle.state?.game !== "smol-batl") return;
  const next = battle.events.find((event) => event.type === "round_started");
  $("battle-title").textContent =
    `Battle of round ${next ? next.number - 1 : battle.state.state.round}`;
  const losses = battle.events.filter(({ type }) => type === "life_lost");
  $("losses").textContent = losses.map(({ text }) => text).join("; ") || "No life lost";
  $("attacks").replaceChildren(...battle.events.flatMap(attackLine));
}

/** @param {Event} event */
function attackLine(event) {
  if (event.type !== "attacked") return [];
  return [element("li", { className: event.attack.damage ? "hit" : "" }, event.text)];
}

/** The record's notes, and the options that differ from their defaults. @param {Game} game */
function showFacts({ notes, start }) {
  const changed = changedRules(start, namesOf(notes));
  const rows = [...Object.entries(notes), ...changed].flatMap(([name, value]) => [
    element("dt", {}, /^p\d$/.test(name) ? name : capitalized(name)),
    element("dd", {}, value),
  ]);
  $("facts").replaceChildren(...rows);
}
