// The form for a new game. It opens with the game on the table, and recalls the other's rules.

/** @import { Problem } from "../rpc.js" */
/** @import { Field } from "./fields.js" */
/** @import { Notes } from "./seats.js" */

import { about, catalog, isReading, listChangedRules, rulesOf } from "./catalog.js";
import { $, capitalized, control, dialog, element, spaced } from "./dom.js";
import { call, EngineError } from "./engine.js";
import { field } from "./fields.js";
import { begin } from "./game.js";
import { openRules } from "./help.js";
import { messageOf } from "./notice.js";
import { replace } from "./saved.js";
import { botIn, LONGEST_NAME, noteFor, SEATS } from "./seats.js";
import { lastStart } from "./storage.js";
import { scene } from "./table.js";

const form = /** @type {HTMLFormElement} */ ($("setup-form"));

/** @type {Map<string, Field>} */
const fields = new Map();

const readOptions = () => Object.fromEntries([...fields].map(([key, { read }]) => [key, read()]));

/** Say what the rules in the form come to. While one is invalid, the last answer stands. */
async function showSummary() {
  const { name, options } = about(control("game").value);
  const made = await call("new_game", { game: name, options: readOptions() }).catch(() => null);
  if (!made) return;
  const lessons = await call("how_to_play", { state: made.state });
  // The lesson that cites the clause of the dice's faces says what their letters mean.
  const faces = options.find((option) => !isReading(option) && typeof option.default === "string");
  $("goal").textContent = lessons[0].text;
  $("symbols").textContent =
    lessons.find((l) => faces && l.clauses.includes(faces.clause))?.text ?? "";
  const changed = listChangedRules(made.state);
  $("changed").textContent = `Not the default rules. ${capitalized(changed)}.`;
  $("variant").hidden = !changed;
}

/** @param {boolean} isDefault Whether to ignore the rules that were last played. */
function showOptions(isDefault = false) {
  const { name, options } = about(control("game").value);
  const start = name === scene.view.game ? scene.game.start : lastStart(name);
  const rules = start?.rules && !isDefault ? rulesOf(start) : {};
  fields.clear();
  for (const id of ["readings", "components", "setup-error", "symbols"]) $(id).replaceChildren();
  for (const option of options) {
    const made = field(option, option.name in rules ? rules[option.name] : option.default);
    fields.set(option.name, made);
    $(isReading(option) ? "readings" : "components").append(made.node);
  }
  showSummary().catch(showErrors);
}

function open() {
  const { notes, start, hasRealDice } = scene.game;
  $("game").replaceChildren(...catalog.games.map(({ name, title }) => new Option(title, name)));
  control("game").value = start.game;
  for (const seat of SEATS) {
    const [player, name, bot] = [control(seat), control(`${seat}-name`), botIn(notes, seat)];
    const bots = catalog.bots.map((one) => new Option(`The ${one} bot`, one));
    player.replaceChildren(new Option("A person", ""), ...bots);
    player.value = bot ?? "";
    player.onchange = () => (name.disabled = Boolean(player.value));
    Object.assign(name, { value: bot ? "" : (notes[seat] ?? ""), disabled: Boolean(bot) });
    name.maxLength = LONGEST_NAME;
  }
  control("dice").value = hasRealDice ? "real" : "";
  showOptions();
  dialog("setup").showModal();
}

/** @returns {Notes} */
function readSeats() {
  const notes = SEATS.map((seat) => {
    const [bot, name] = [control(seat).value, control(`${seat}-name`).value.trim()];
    if (!bot && botIn({ [seat]: name }, seat)) throw new Error(`“${name}” is a bot's name.`);
    return [seat, bot ? noteFor(bot) : name];
  });
  return Object.fromEntries(notes.filter(([, note]) => note));
}

/** Mark the field at fault, and say what is wrong under its name. @param {Problem} problem */
function blame({ path, code, message, parameters }) {
  const name = path?.replace(/^options\./, "") ?? "";
  const part = `${name}.${code.endsWith("_die_name") ? "name" : "faces"}`;
  const input = form.elements.namedItem(name) ?? form.elements.namedItem(part);
  const cause =
    code === "out_of_range"
      ? `enter a whole number ${parameters.wanted}`
      : [...fields.keys()].reduce((text, key) => text.replaceAll(key, spaced(key)), message);
  if (!(input instanceof HTMLElement)) return cause;
  input.setAttribute("aria-invalid", "true");
  input.closest("details")?.setAttribute("open", "");
  input.focus();
  return `${input.title}: ${cause}`;
}

/** @param {unknown} error */
function showErrors(error) {
  const problems = error instanceof EngineError ? error.problems : [];
  const lines = problems.length ? problems.map(blame) : [messageOf(error)];
  $("setup-error").replaceChildren(...lines.map((line) => element("p", {}, line)));
}

async function submit() {
  for (const input of form.elements) input.removeAttribute("aria-invalid");
  const [name, before, notes] = [control("game").value, scene.view.game, readSeats()];
  const [options, hasRealDice] = [readOptions(), Boolean(control("dice").value)];
  await replace(async () => {
    const game = await begin(name, options, notes, hasRealDice);
    // A name that no record can hold would make the game impossible to save.
    await call("write_record", { start: game.start, actions: [], notes });
    return game;
  });
  dialog("setup").close("play");
  if (name !== before && !taught.has(name)) await openRules();
  taught.add(name).add(before);
}

/** The games whose rules need not open by themselves again. @type {Set<string>} */
const taught = new Set();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.dataset.busy) return;
  form.dataset.busy = "true";
  await submit().catch(showErrors);
  delete form.dataset.busy;
});
$("game").onchange = () => showOptions();
$("defaults").onclick = () => {
  showOptions(true);
  $("game").focus();
};
for (const id of ["readings", "components"]) $(id).oninput = () => showSummary().catch(showErrors);
$("new").onclick = open;
$("setup-cancel").onclick = () => dialog("setup").close();
