// The same game under each value of one reading, side by side.

/** @import { Branch, Option } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { about, isReading, meaningOf, rulesOf } from "./catalog.js";
import { $, button, capitalized, control, dialog, element, linked, prose, spaced } from "./dom.js";
import { call } from "./engine.js";
import { actionsOf, fromRecord, toRecord } from "./game.js";
import { complain, messageOf } from "./notice.js";
import { namesOf } from "./seats.js";
import { replace } from "./shelf.js";
import { scene } from "./table.js";

const MOST_DIFFERENCES = 4;
let asked = 0;

/** @param {string} name @param {string} value */
function switchTo(name, value) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  return replace(async (game) => {
    const next = await fromRecord(await toRecord(game, actionsOf(game)), { [name]: value });
    return {
      ...next,
      seed: game.seed,
      rolls: game.rolls,
      cursor: Math.min(game.cursor, next.cursor),
    };
  }).catch(complain);
}

/** @param {Game} game @param {Option} option @param {Branch} branch @param {Branch[]} all */
function card(game, option, { label, events, score, outcome, fault }, all) {
  const value = label.slice(label.indexOf("=") + 1);
  const isInUse = rulesOf(game.start)[option.name] === value;
  const differences = events
    .filter(({ text }, n) => all.some((other) => other.events[n] && other.events[n].text !== text))
    .slice(0, MOST_DIFFERENCES);
  const standing = namesOf(game.notes).map((name, n) => `${name} ${score?.[n]}`);
  const use = button(isInUse ? "In use" : `Use ${spaced(value)}`, () =>
    switchTo(option.name, value),
  );
  use.disabled = isInUse || Boolean(fault);
  const verdict = fault ? linked(fault.message) : [outcome?.text ?? "The game goes on"];
  return element(
    "section",
    { className: "card" },
    element("h3", {}, spaced(value)),
    element("small", {}, ...prose(meaningOf(option, value))),
    element("p", { className: fault ? "fault" : "verdict" }, ...verdict),
    element("p", {}, score ? `Score: ${standing.join(", ")}` : ""),
    element("ul", {}, ...differences.map(({ text }) => element("li", {}, text))),
    use,
  );
}

/** @param {string} [name] The reading to start with. */
export async function compare(name) {
  const { game } = scene;
  const readings = about(game.start.game).options.filter(isReading);
  const option = readings.find((reading) => reading.name === name) ?? readings[0];
  const ticket = ++asked;
  $("reading").replaceChildren(
    ...readings.map((o) => new Option(capitalized(spaced(o.name)), o.name)),
  );
  control("reading").value = option.name;
  $("question").replaceChildren(
    ...prose(`${option.description} ${option.evidence} (${option.clause})`),
  );
  $("branches").replaceChildren("Replaying…");
  if (!dialog("compare").open) dialog("compare").showModal();
  try {
    const text = await toRecord(game, actionsOf(game));
    const all = await call("across", { text, option: option.name, names: namesOf(game.notes) });
    if (ticket === asked)
      $("branches").replaceChildren(...all.map((b) => card(game, option, b, all)));
  } catch (error) {
    if (ticket === asked) $("branches").replaceChildren(messageOf(error));
  }
}

$("what-if").onclick = () => compare();
$("reading").onchange = () => compare(control("reading").value);
