// Save and Load.

/** @import { Game } from "./game.js" */

import { analyst } from "./analyst.js";
import { noteOf } from "./dates.js";
import { $, button, control, element, spaced } from "./dom.js";
import { EngineError } from "./engine.js";
import { actionsOf, fromRecord, nextRoll, toRecord } from "./game.js";
import { complain, messageOf, tell } from "./notice.js";
import { replace } from "./saved.js";
import { recognized } from "./storage.js";
import { act, scene } from "./table.js";

/** The engine's own limit. A larger file is not even read. */
const MOST_BYTES = 8 * 2 ** 20;

/** UTF-8, or UTF-16 with a byte-order mark. @param {File} file */
async function textOf(file) {
  if (file.size > MOST_BYTES) throw new Error("it is larger than 8 MiB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(encoding ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is neither UTF-8 nor UTF-16 text");
  }
}

/** A comment that says which game a file holds, and keeps its dice. @param {Game} game */
function footnote(game) {
  const undone = Object.entries(game.rolls).filter(([number]) => +number >= nextRoll(game));
  return `# page ${JSON.stringify([game.id, game.seed, Object.fromEntries(undone)])}\n`;
}

/** @param {Game} game @param {string} text @returns {Game} */
function withFootnote(game, text) {
  try {
    const [id, seed, undone] = JSON.parse(`${text.match(/^# page (\[.*)/m)?.[1]}`);
    return { ...game, id: `${id}`, seed: `${seed}`, rolls: { ...undone, ...game.rolls } };
  } catch {
    return game;
  }
}

/** People who roll real dice go on doing so. @param {string} text */
const open = (text, options = {}) =>
  replace(async ({ hasRealDice }) => {
    return { ...recognized(withFootnote(await fromRecord(text, options), text)), hasRealDice };
  });

/** The record's players may have read the rules otherwise. @param {string} text */
async function offerReadings(text) {
  tell(["Trying the readings…"]);
  const fit = await analyst.ask("check", { texts: text });
  if (!fit) return;
  if (!fit.fitting) return complain("No reading that the record leaves open makes it legal.");
  const needed = fit.verdicts.filter((v) => !v.is_fixed && Object.keys(v.ruled_out).length);
  const options = Object.assign(
    Object.fromEntries(needed.map(({ option, possible }) => [option, possible[0]])),
    ...fit.together.map(([first]) => first),
  );
  const list = Object.entries(options).map(([name, value]) => spaced(`${name}: ${value}`));
  const load = () => open(text, options).catch(complain);
  tell([`The record is legal with ${list.join(", ")}.`], [button("Load it that way", load)]);
}

$("load").onclick = () => $("file").click();

$("file").onchange = async () => {
  const file = control("file").files?.[0];
  if (!file) return;
  let text = "";
  try {
    await open((text = await textOf(file)));
    if (scene.game.earlier.length)
      tell(["This record is too long to step through. Here is its end."]);
  } catch (error) {
    const isIllegal = error instanceof EngineError && error.problems.some(({ clause }) => clause);
    const offer = button("Find a reading that fits", () => offerReadings(text).catch(complain));
    complain(`${file.name} was not loaded: ${messageOf(error)}`, isIllegal ? [offer] : []);
  }
  control("file").value = "";
};

$("save").onclick = () =>
  act(async (game) => {
    // Nobody knows when a game was played that was only loaded.
    const date = game.time && game.steps.length > game.loaded ? { date: noteOf(game.time) } : {};
    const notes = { ...date, ...game.notes };
    const text = (await toRecord({ ...game, notes }, actionsOf(game))) + footnote(game);
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    element("a", { href, download: `${game.start.game}.game` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return game;
  });
