// Saved games: replacing the game on the table always leaves a way back.

/** @import { Game } from "./game.js" */
/** @import { Packed } from "./storage.js" */

import { focusBoard } from "./board.js";
import { spelled } from "./dates.js";
import { $, button, element, reveal } from "./dom.js";
import { canUndo, endingOf, undone } from "./game.js";
import { complain, tell } from "./notice.js";
import {
  isLost,
  isWorthKeeping,
  pack,
  putAway,
  remove,
  savedGames,
  startAnother,
  unpack,
} from "./storage.js";
import { autosave, change, scene } from "./table.js";
import { distinction, idOf } from "./versions.js";

/** On a phone, whatever changed the game may lie far below the board. */
function showChange() {
  showSaved();
  reveal($("notice"), $("board"));
}

/** @param {Game} game */
function leave(game) {
  if (isWorthKeeping(game)) {
    const packed = pack(game);
    const offer = button("Bring it back", () => bringBack(packed));
    if (putAway(packed)) tell(["The previous game is kept."], [offer]);
    else if (!confirm("This browser cannot keep the game on the table. Replace it anyway?"))
      throw new Error("The game stays. Save it to a file, or delete some saved games.");
  }
  startAnother();
}

/** @param {(game: Game) => Game | Promise<Game>} make */
export function replace(make) {
  return change(async (game) => {
    const next = await make(game);
    if (next !== game) leave(game);
    return next;
  }).then(showChange);
}

/** An ending, or a move from a file, is kept when it is taken back. */
export function undo() {
  return change((game) => {
    if (!canUndo(game)) return game;
    const next = undone(game);
    if (endingOf(game) || next.cursor < game.loaded) leave(game);
    return next;
  }).then(showChange, complain);
}

/** @param {Packed} packed */
function bringBack(packed) {
  focusBoard();
  return replace(() => unpack({ ...packed, cursor: Infinity })).catch(complain);
}

/** @param {Packed} packed @param {Packed[]} others The other versions of its game. */
function row(packed, others) {
  const { title, result, time, notes } = packed;
  const summary = [result, time ? spelled(time) : notes?.date].filter(Boolean).join(" · ");
  const apart = distinction(packed, others);
  const details = apart ? `${summary} · ${apart}` : summary;
  const open = button(title, () => bringBack(packed));
  open.append(element("small", {}, summary), element("small", { className: "changed" }, apart));
  const drop = button("Delete", () => {
    if (!confirm(`Delete “${title}” (${details})?`)) return;
    remove(packed);
    autosave();
    showSaved();
    focusBoard();
  });
  return element("li", {}, open, drop);
}

export function showSaved() {
  if (!scene) return;
  const [all, shown] = [savedGames(scene.game), pack(scene.game)];
  const rows = [...new Set(all.map(idOf))].flatMap((id) => {
    const versions = [...all, shown].filter((one) => idOf(one) === id);
    const listed = versions.filter((one) => one !== shown);
    const items = listed.map((one) => row(one, versions.filter((other) => other !== one)));
    for (const item of items.slice(1)) item.className = "version";
    return items;
  });
  $("saved").hidden = !rows.length;
  $("saved-games").replaceChildren(...rows);
}

// Another tab may have saved or deleted a game.
addEventListener("storage", ({ key }) => {
  if (scene && key?.startsWith("boardrules saved") && isLost(scene.game)) autosave();
  showSaved();
});
