// Start the engine, bring back the last game, and tie the parts together.

import "./files.js";
import "./focus.js";
import "./presses.js";
import "./setup.js";
import { catalog, loadCatalog } from "./catalog.js";
import { $, control } from "./dom.js";
import { begin } from "./game.js";
import { openRules } from "./help.js";
import { dropStaleHint } from "./hint.js";
import { showLog } from "./log.js";
import { dropStaleWait } from "./moves.js";
import { complain, messageOf } from "./notice.js";
import { showOdds } from "./odds.js";
import { showPanels } from "./panels.js";
import { showPicking } from "./picking.js";
import { dropStaleReview } from "./review.js";
import { dropStaleFaces } from "./rolls.js";
import { showSaved } from "./saved.js";
import { noteFor } from "./seats.js";
import { kept, unpack } from "./storage.js";
import { act, change, watch } from "./table.js";

const firstGame = () => begin(catalog.games[0].name, {}, { p2: noteFor(catalog.bots[0]) });

async function start() {
  $("retry").hidden = true;
  $("starting").textContent = "Starting the engine…";
  try {
    await loadCatalog();
  } catch (error) {
    $("starting").textContent = `The engine did not start: ${messageOf(error)}.`;
    $("retry").hidden = false;
    return;
  }
  const packed = kept();
  await change(async () => {
    const game = packed && (await unpack(packed).catch(() => null));
    if (packed && !game) complain("The game kept in this browser could not be read.");
    // The board is measured as it is drawn, so it must be visible by then.
    $("splash").hidden = true;
    $("page").hidden = false;
    return game ?? firstGame();
  });
  showSaved();
  if (!packed) await openRules();
  document.body.dataset.ready = "true";
}

[dropStaleFaces, showPanels, showPicking, showOdds, showLog].forEach(watch);
[dropStaleHint, dropStaleReview, dropStaleWait].forEach(watch);
$("real-dice").onchange = () => {
  const hasRealDice = control("real-dice").checked;
  act((game) => ({ ...game, hasRealDice, isCorrecting: false }));
};
$("retry").onclick = start;
await start();
