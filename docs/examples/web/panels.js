// The text around the board. Every sentence about the game is the engine's own.

import { $, element, prose } from "./dom.js";

/** Show a refusal with the clause behind it, or any other `{message}`. Null clears it. */
export function showProblem(problem, about) {
  const clause = about?.clauses.find(({ id }) => id === problem?.clause);
  $("problem").hidden = !problem;
  $("message").textContent = problem?.message ?? "";
  $("clause").replaceChildren(
    ...(clause ? [element("b", {}, `${clause.id} ${clause.title}. `), ...prose(clause.text)] : []),
  );
}

export function showPanels(game, about) {
  const { view, events } = game;
  document.title = $("title").textContent = about.title;
  $("seats").textContent = ["p1", "p2"].map((seat) => seatName(game, seat)).join(" vs ");
  $("status").textContent = view.status;
  $("status").classList.toggle("over", Boolean(view.outcome));
  $("caveat").textContent = view.caveat ?? "";
  $("credit").textContent = about.credit;
  showLog(events);
  showBattle(game.steps);
  showFacts(game, about);
}

function seatName({ bots, people }, seat) {
  if (bots[seat]) return `${seat} (${bots[seat]} bot)`;
  return people.length === 1 ? `${seat} (you)` : seat;
}

function showLog(events) {
  const line = ({ type, text, clause }) =>
    element("li", { className: type }, element("span", {}, text), element("small", {}, clause));
  $("log").replaceChildren(...events.map(line));
  $("log").scrollTop = $("log").scrollHeight;
}

function showBattle(steps) {
  const isAttack = (event) => event.type === "attacked";
  const attacks = steps.findLast((step) => step.events.some(isAttack))?.events.filter(isAttack);
  const line = ({ text, attack }) => element("li", { className: attack.damage ? "hit" : "" }, text);
  $("battle").hidden = !attacks;
  $("attacks").replaceChildren(...(attacks ?? []).map(line));
}

/** The record's notes, and the options that differ from their defaults. */
function showFacts({ notes, state }, about) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const changed = about.options
    .filter((option) => text(state.rules[option.name]) !== text(option.default))
    .map(({ name }) => [name, text(state.rules[name])]);
  const row = ([name, value]) => [element("dt", {}, name), element("dd", {}, value)];
  $("facts").replaceChildren(...[...Object.entries(notes), ...changed].flatMap(row));
}
