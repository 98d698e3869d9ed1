// Where the replays of one game under the values of a reading first differ.

/** @import { Branch, Event, State } from "../rpc.js" */

/** @param {Event} event */
const startsRound = ({ type }) => type === "round_started" || type === "rolled";

/** @param {unknown[]} values */
const differ = (values) => new Set(values.map((value) => JSON.stringify(value))).size > 1;

/** What happened, apart from how it is told. @param {Event} event */
function gist(event) {
  if (event.type !== "attacked") return JSON.stringify({ ...event, text: "", clause: "" });
  return `${event.attack.attacker} ${event.attack.field} ${event.attack.damage}`;
}

/** @param {Event} event */
const changesAnything = (event) =>
  event.type === "attacked" ? event.attack.damage > 0 : event.type !== "training_ended";

/** For each branch, the index after the last change that all share. @param {Branch[]} all */
function partings(all) {
  const lists = all.map(({ events }) => events.filter(changesAnything));
  const [longest] = lists.toSorted((a, b) => b.length - a.length);
  const first = longest.findIndex((_, n) => differ(lists.map((list) => list[n] && gist(list[n]))));
  return first < 0 ? null : all.map(({ events }, n) => events.indexOf(lists[n][first - 1]) + 1);
}

/** Actions after an earlier end are no fault. @param {Branch} branch */
export const isIllegal = ({ fault, outcome }) => Boolean(fault) && !outcome;

/** 2 if the reading changes the result or the score, 1 for any other change. @param {Branch[]} all */
export function weight(all) {
  const legal = all.filter((branch) => !isIllegal(branch));
  if (differ(legal.map(({ outcome, score }) => [outcome?.text, score]))) return 2;
  return Number(partings(all) !== null || differ(all.map((branch) => branch.legal_actions)));
}

/** Such as "round 3". @param {State} start @param {Event[]} events @param {number} index */
export function when(start, events, index) {
  const before = events.slice(0, index);
  if (start.game === "smalte") {
    const painted = before.filter(({ type }) => type === "painted");
    return `turn ${start.state.grid.flat().filter(Boolean).length + painted.length}`;
  }
  const last = before.findLast((event) => event.type === "round_started");
  const next = events.find((event) => event.type === "round_started");
  return `round ${last?.number ?? (next ? next.number - 1 : start.state.round)}`;
}

/** The events from `index` to the end of that round. @param {Event[]} events @param {number} index */
function restOfRound(events, index) {
  const rest = events.slice(index);
  const end = rest.findIndex(startsRound);
  return end < 0 ? rest : rest.slice(0, end || 1);
}

/** Each list, without what all have. @template T @param {T[][]} lists @param {(one: T) => string} key */
const unshared = (lists, key = String) =>
  lists.map((list) => list.filter((one) => !lists.every((all) => all.map(key).includes(key(one)))));

/**
 * A heading, and for each branch the lines that set it apart.
 * @param {State} start
 * @param {Branch[]} all
 */
export function firstDifference(start, all) {
  const at = partings(all);
  if (!at) {
    const lines = unshared(all.map((b) => b.legal_actions?.map((text) => `allows ${text}`) ?? []));
    const heading = weight(all) ? "Only what may be played next differs." : "Nothing differs.";
    return { heading, lines };
  }
  // What a branch would have done after its illegal action is unknown.
  const isCut = all.some((branch, n) => isIllegal(branch) && branch.events.length === at[n]);
  const rests = all.map(({ events }, n) => restOfRound(events, at[n]).slice(0, isCut ? 1 : undefined));
  const going = rests.findIndex((rest) => rest.length);
  const heading = `The first difference is in ${when(start, all[going].events, at[going])}.`;
  return { heading, lines: unshared(rests, gist).map((rest) => rest.map(({ text }) => text)) };
}
