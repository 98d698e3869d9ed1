// The board and the buttons under it, as a person picks a piece and a place.

import { focusBoard, showBoard, showTargets } from "./board.js";
import { canCorrect, correctButton } from "./correcting.js";
import { $, button, enable, reveal } from "./dom.js";
import { canUndo, isLookingBack, resumed, tryOut } from "./game.js";
import { choices, guess, isHolding, label, pick, placeOf } from "./gestures.js";
import { play, refuse } from "./moves.js";
import { clearNotice, complain } from "./notice.js";
import { review } from "./review.js";
import { askRoll, hasFaces, takeBackFace } from "./rolls.js";
import { replace, undo } from "./saved.js";
import { whyWait } from "./scene.js";
import { people } from "./seats.js";
import { act, jump, scene } from "./table.js";

/** More buttons than this do not fit across a phone. */
const MOST_BUTTONS = 3;

/** @type {string[]} */
let picked = [];

const hasFocus = () => Boolean(document.activeElement?.closest("#board, #choices"));

/** The buttons for when no person is to decide. */
function controls() {
  const { game, view } = scene;
  if (isLookingBack(game)) {
    return [
      canCorrect(game) ? correctButton() : button("Back to the latest", () => jump(Infinity)),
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

/** @param {HTMLElement[]} buttons */
function offer(buttons, keepsFocus = hasFocus()) {
  // A button that is replaced between press and release is never clicked.
  const isStillPause = buttons[0]?.textContent === "Pause" && $("choices").textContent === "Pause";
  if (!isStillPause) $("choices").replaceChildren(...buttons);
  if (keepsFocus) focusBoard();
}

const cancel = () => button("cancel", () => hold([]), "quiet");

/** Dice are small on a phone, so their spots get full-size buttons as well. @param {string[]} spots */
function spotButtons(spots) {
  if (spots.length <= MOST_BUTTONS) return spots.map((s) => button(label(s), () => onPick(s)));
  return [...new Set(spots.map(placeOf))].map((place) =>
    button(`${place}…`, () => {
      const there = spots.filter((spot) => placeOf(spot) === place);
      const buttons = there.map((spot) => button(label(spot, true), () => onPick(spot)));
      offer([...buttons, cancel()], false);
      buttons[0].focus();
    }),
  );
}

/** Ask for the roll, or for its next face. */
function enter(keepsFocus = hasFocus()) {
  const pressed = document.activeElement?.closest(".face")?.textContent;
  const { question, buttons } = askRoll(() => enter());
  $("status").textContent = question;
  offer(buttons, keepsFocus);
  buttons.find((one) => one.textContent === pressed)?.focus({ preventScroll: true });
  enable("undo", hasFaces() || canUndo(scene.game));
}

/** @param {string[]} spots */
function hold(spots, keepsFocus = hasFocus()) {
  picked = spots;
  const { actions, targets } = choices(scene.view, picked);
  showTargets(scene.canDecide ? targets : new Set(), picked);
  if (scene.canRoll) return enter(keepsFocus);
  const decisions = () => [
    ...actions.map((action) => button(action.text, () => play(action))),
    ...spotButtons([...targets].filter((spot) => label(spot))),
    ...(picked.length ? [cancel()] : []),
  ];
  offer(scene.canDecide ? decisions() : controls(), keepsFocus);
  if (picked.length) reveal($("choices"));
}

/** @param {string} spot @param {string} [around] */
function onPick(spot, around, isTwin = false) {
  const { view, canDecide } = scene;
  if (!canDecide) return complain(whyWait(scene));
  if (isTwin) return hold([spot]);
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

$("undo").onclick = () => (takeBackFace() ? enter() : undo());

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && picked.length) hold([]);
});
