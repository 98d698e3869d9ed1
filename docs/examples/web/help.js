// How to play, and the text of any clause.

/** @import { Clause, Explanation, State } from "../rpc.js" */

import { about, catalog, isReading, listChangedRules, meaningOf, rulesOf } from "./catalog.js";
import { compare } from "./compare.js";
import { $, button, clauseLink, dialog, element, prose, spaced } from "./dom.js";
import { call } from "./engine.js";
import { complain } from "./notice.js";
import { namesOf } from "./seats.js";
import { scene } from "./table.js";

/**
 * A sentence, its clauses, and the readings that it rests on.
 * @param {Explanation} explanation
 * @param {State} state
 */
export function explained({ text, clauses, readings }, state) {
  const options = about(state.game).options.filter(({ name }) => readings.includes(name));
  const notes = options.map((option) => {
    const value = rulesOf(state)[option.name];
    const link = button(spaced(`${option.name}: ${value}`), () => compare(option.name), "link");
    const meaning = prose(meaningOf(option, value) ?? "");
    return element("small", { className: "reading" }, "Reading ", link, " (", ...meaning, ")");
  });
  return [text, ...clauses.flatMap((id) => [" ", clauseLink(id)]), ...notes];
}

/** A clause states the default rules, so this game's own come before it. @param {Clause} clause */
function inForce({ id, text, readings }) {
  const { start, notes } = scene.game;
  const own = about(start.game).options.filter((o) => o.clause === id || readings.includes(o.name));
  const changes = own.flatMap((option) => {
    const change = listChangedRules(start, namesOf(notes), [option]);
    if (!change) return [];
    const meaning = isReading(option) && meaningOf(option, rulesOf(start)[option.name]);
    return meaning ? prose(`${option.description} Here: ${meaning}. `) : [`Here, ${change}. `];
  });
  if (!changes.length) return prose(text);
  return [element("b", { className: "changed" }, ...changes), "By default: ", ...prose(text)];
}

/** @param {Clause} clause */
function openClause(clause) {
  const { id, title, readings } = clause;
  const own = about(scene.view.game).options.filter(({ name }) => readings.includes(name));
  const offers = own.map(({ name }) => button(`Compare: ${spaced(name)}`, () => compare(name)));
  $("clause-title").textContent = `${id} ${title}`;
  $("clause-text").replaceChildren(...inForce(clause));
  $("clause-readings").replaceChildren(...offers);
  if (!dialog("clause").open) dialog("clause").showModal();
}

export async function openRules() {
  const { start, notes } = scene.game;
  const { title, clauses } = about(start.game);
  const lessons = await call("how_to_play", { state: start, names: namesOf(notes) });
  $("rules-title").textContent = `How to play ${title}`;
  $("lessons").replaceChildren(
    ...lessons.map((one) => element("li", {}, ...explained(one, start))),
  );
  $("clauses").replaceChildren(
    ...clauses.map((c) =>
      element("p", {}, element("b", {}, `${c.id} ${c.title}. `), ...inForce(c)),
    ),
  );
  if (!dialog("rules").open) dialog("rules").showModal();
}

$("help").onclick = () => openRules().catch(complain);

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest(".clause");
  if (!link) return;
  const clause = catalog.games
    .flatMap((game) => game.clauses)
    .find((c) => c.id === link.textContent);
  if (clause) openClause(clause);
});
