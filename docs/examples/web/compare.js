// The same game under each value of one reading, side by side.

/** @import { Branch, Option } from "../rpc.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{option: Option, branches: Branch[]}} Replays */

import { about, isReading, meaningOf, rulesOf } from "./catalog.js";
import { firstDifference, isIllegal, weight, when } from "./differences.js";
import { $, button, capitalized, control, dialog, element, linked, prose, spaced } from "./dom.js";
import { call } from "./engine.js";
import { complain, messageOf } from "./notice.js";
import { openRecord, replayed } from "./replay.js";
import { replace } from "./saved.js";
import { named, namesOf, standing } from "./seats.js";
import { scene } from "./table.js";

const MOST_LINES = 4;
let asked = 0;

/** @param {string} name @param {string} value */
function switchTo(name, value) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  return replace((game) => replayed(game, { [name]: value })).catch(complain);
}

/** @param {Game} game @param {Branch} branch */
function verdict({ start, notes }, branch) {
  const { events, outcome, fault } = branch;
  if (isIllegal(branch)) return linked(named(notes, `${fault?.message}`));
  if (!outcome) return ["The game goes on"];
  return [fault ? `${outcome.text}, already in ${when(start, events, events.length)}` : outcome.text];
}

/** @param {Game} game @param {Option} option @param {Branch} branch @param {string[]} lines */
function card(game, option, branch, lines) {
  const { label, score } = branch;
  const value = label.slice(label.indexOf("=") + 1);
  const isInUse = rulesOf(game.start)[option.name] === value;
  const use = button(isInUse ? "In use" : `Use ${spaced(value)}`, () =>
    switchTo(option.name, value),
  );
  use.disabled = isInUse || isIllegal(branch);
  return element(
    "section",
    { className: "card" },
    element("h3", {}, spaced(value)),
    element("small", {}, ...prose(meaningOf(option, value))),
    element("ul", {}, ...lines.slice(0, MOST_LINES).map((line) => element("li", {}, line))),
    element("p", { className: isIllegal(branch) ? "fault" : "verdict" }, ...verdict(game, branch)),
    element("p", {}, score ? standing(game, score) : ""),
    use,
  );
}

/** @param {Game} game @param {Replays} replays */
function showReading(game, { option, branches }) {
  const { heading, lines } = firstDifference(game.start, branches);
  control("reading").value = option.name;
  $("question").replaceChildren(
    ...prose(`${option.description} ${option.evidence} (${option.clause})`),
  );
  $("difference").textContent = heading;
  $("branches").replaceChildren(...branches.map((one, n) => card(game, option, one, lines[n])));
}

/** The game under every reading. Those that change it most come first. @param {Game} game */
async function replayAll(game) {
  const [text, names] = [await openRecord(game), namesOf(game.notes)];
  const readings = about(game.start.game).options.filter(isReading);
  const all = await Promise.all(
    readings.map(async (option) => ({
      option,
      branches: await call("across", { text, option: option.name, names }),
    })),
  );
  return all.sort((a, b) => weight(b.branches) - weight(a.branches));
}

/** @param {string} label @param {Replays[]} some */
function group(label, some) {
  const options = some.map(({ option: { name } }) => new Option(capitalized(spaced(name)), name));
  return options.length ? [element("optgroup", { label }, ...options)] : [];
}

/** @param {string} [name] The reading to start with. */
export async function compare(name) {
  const [{ game }, ticket] = [scene, ++asked];
  for (const id of ["reading", "question", "branches"]) $(id).replaceChildren();
  $("difference").textContent = "Replaying…";
  if (!dialog("compare").open) dialog("compare").showModal();
  try {
    const all = await replayAll(game);
    if (ticket !== asked) return;
    const count = all.filter(({ branches }) => weight(branches)).length;
    $("reading").replaceChildren(
      ...group("These matter to this game", all.slice(0, count)),
      ...group("These change nothing here", all.slice(count)),
    );
    /** @param {string} [wanted] */
    const choose = (wanted) =>
      showReading(game, all.find(({ option }) => option.name === wanted) ?? all[0]);
    $("reading").onchange = () => choose(control("reading").value);
    choose(name);
  } catch (error) {
    if (ticket === asked) $("difference").textContent = messageOf(error);
  }
}

$("what-if").onclick = () => compare();
