// One message beside the board. Only a person's next act clears it, never a bot's.

/** @import { Child } from "./dom.js" */

import { focusBoard, highlight } from "./board.js";
import { $, element, linked, reveal } from "./dom.js";

export function clearNotice() {
  if ($("notice").contains(document.activeElement)) focusBoard();
  highlight([], "hinted");
  highlight([], "played");
  $("notice").hidden = true;
  $("message").replaceChildren();
  $("offers").replaceChildren();
}

/** @param {Child[]} message @param {HTMLElement[]} offers */
export function tell(message, offers = [], kind = "") {
  clearNotice();
  $("notice").hidden = false;
  $("notice").className = kind;
  $("message").replaceChildren(element("p", {}, ...message));
  $("offers").replaceChildren(...offers);
  reveal($("notice"));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error @param {HTMLElement[]} offers */
export const complain = (error, offers = []) => tell(linked(messageOf(error)), offers, "problem");

$("dismiss").onclick = () => {
  clearNotice();
  reveal($("board"));
};
