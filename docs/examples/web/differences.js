// Where the replays of one game under the values of a reading first differ.

/** @import { Branch, Event, State } from "../rpc.js" */

/** @param {Event} event */
const startsRound = ({ type }) => type === "round_started" || type === "rolled";

/** @param {unknown[]} values */
const differ = (values) => new Set(values.map((value) => JSON.stringify(value))).size > 1;

/** The index of the first event that the branches do not share, or -1. @param {Branch[]} all */
function firstIndex(all) {
  const [longest] = all.map(({ events }) => events).sort((a, b) => b.length - a.length);
  return longest.findIndex((_, n) => differ(all.map(({ events }) => events[n]?.text)));
}

/** Actions after an earlier end are no fault. @param {Branch} branch */
export const isIllegal = ({ fault, outcome }) => Boolean(fault) && !outcome;

/** 2 if the reading changes the result or the score, 1 for any other change. @param {Branch[]} all */
export function weight(all) {
  const legal = all.filter((branch) => !isIllegal(branch));
  if (differ(legal.map(({ outcome, score }) => [outcome?.text, score]))) return 2;
  return Number(firstIndex(all) >= 0 || differ(all.map((branch) => branch.legal_actions)));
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

/** The texts of the events from `index` to the end of that round. @param {Event[]} events @param {number} index */
function restOfRound(events, index) {
  const rest = events.slice(index);
  const end = rest.findIndex(startsRound);
  return (end < 0 ? rest : rest.slice(0, end || 1)).map(({ text }) => text);
}

/** Each list, without the lines that all have. @param {string[][]} lists */
const unshared = (lists) =>
  lists.map((lines) => lines.filter((line) => !lists.every((other) => other.includes(line))));

/**
 * A heading, and for each branch the lines that set it apart.
 * @param {State} start
 * @param {Branch[]} all
 */
export function firstDifference(start, all) {
  const index = firstIndex(all);
  if (index < 0) {
    const lines = unshared(all.map((b) => b.legal_actions?.map((text) => `allows ${text}`) ?? []));
    const heading = weight(all) ? "Only what may be played next differs." : "Nothing differs.";
    return { heading, lines };
  }
  // What a branch would have done after its illegal action is unknown.
  const isCut = all.some((branch) => isIllegal(branch) && branch.events.length === index);
  const rests = all.map(({ events }) => restOfRound(events, index).slice(0, isCut ? 1 : undefined));
  const { events } = all.find((branch) => branch.events[index]) ?? all[0];
  const heading = `The first difference is in ${when(start, events, index)}.`;
  return { heading, lines: unshared(rests) };
}
