// The board and the buttons under it, as a person picks a piece and a place.

import { showBoard, showTargets } from "./board.js";
import { $, button } from "./dom.js";
import { isLookingBack, resumed, tryOut } from "./game.js";
import { choices, guess, isHolding, label, pick } from "./gestures.js";
import { play, refuse } from "./moves.js";
import { clearNotice, complain } from "./notice.js";
import { review } from "./review.js";
import { people } from "./seats.js";
import { replace } from "./shelf.js";
import { act, jump, scene } from "./table.js";

/** @type {string[]} */
let picked = [];

const hasFocus = () => Boolean(document.activeElement?.closest("#board, #choices"));

/** The buttons for when no person is to decide. */
function controls() {
  const { game, view } = scene;
  if (isLookingBack(game)) {
    return [
      button("Back to the latest", () => jump(Infinity)),
      button("Play on from here", () => replace(resumed).catch(complain), "quiet"),
    ];
  }
  if (view.outcome) {
    return [
      button("Review the game", review),
      button("Play again", () => $("new").click(), "quiet"),
    ];
  }
  if (game.isPaused) return [button("Play on", () => act(resumed))];
  const pause = () => act((now) => ({ ...now, isPaused: true }));
  return people(game.notes).length ? [] : [button("Pause", pause, "quiet")];
}

/** @param {string[]} spots */
function hold(spots, keepsFocus = hasFocus()) {
  picked = spots;
  const { actions, targets } = choices(scene.view, picked);
  const entry = showTargets(scene.canDecide ? targets : new Set(), picked);
  // Dice are small on a phone, so their spots get full-size buttons as well.
  const decisions = () => [
    ...actions.map((action) => button(action.text, () => play(action))),
    ...[...targets].filter(label).map((spot) => button(label(spot), () => onPick(spot))),
    ...(picked.length ? [button("cancel", () => hold([]), "quiet")] : []),
  ];
  const buttons = scene.canDecide ? decisions() : controls();
  // A button that is replaced between press and release is never clicked.
  const isStillPause = buttons[0]?.textContent === "Pause" && $("choices").textContent === "Pause";
  if (!isStillPause) $("choices").replaceChildren(...buttons);
  const next = entry ?? $("choices").querySelector("button") ?? $("board");
  if (keepsFocus) next.focus({ preventScroll: true });
}

/** @param {string} spot @param {string} [around] */
function onPick(spot, around) {
  const { view, canDecide } = scene;
  if (!canDecide) return;
  const spots = pick(view, picked, spot, around);
  const { actions, targets } = choices(view, spots);
  // A trade gives a die up, and its gesture looks like putting the die down. It goes by name.
  if (spots.length && actions.length === 1 && actions[0].type !== "trade") return play(actions[0]);
  if (actions.length || targets.size || isHolding(view, spots)) {
    clearNotice();
    return hold(spots);
  }
  hold([]);
  const meant = guess(view, spots);
  return act(async (game) => {
    const step = meant ? await tryOut(game, meant).catch(() => null) : null;
    if (step?.refusal) refuse(step.refusal);
    else complain("Pick one of the outlined spots.");
    return game;
  });
}

export function showPicking() {
  const keepsFocus = hasFocus();
  showBoard(scene.svg, scene.mark, onPick);
  hold([], keepsFocus);
}

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && picked.length) hold([]);
});
