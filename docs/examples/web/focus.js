// No redraw drops the keyboard's focus, whichever panel it is in.

import { $ } from "./dom.js";

/** @type {{node: Element, panel: Element, index: number} | undefined} */
let last;

/** @param {Element} panel */
const buttonsIn = (panel) => [...panel.querySelectorAll("button")];

/** @param {Element} node */
const isUsable = (node) => node.getClientRects().length > 0 && !node.matches(":disabled");

document.addEventListener("focusin", ({ target: node }) => {
  if (!(node instanceof Element)) return;
  const panel = node.parentElement?.closest("[id]") ?? document.body;
  last = { node, panel, index: buttonsIn(panel).findIndex((one) => one === node) };
});

// The board as a whole is safe: there the arrow keys work, and Enter plays nothing.
new MutationObserver(() => {
  if (!last || isUsable(last.node)) return;
  const twin = buttonsIn(last.panel)[last.index];
  const isSame = twin?.textContent === last.node.textContent && isUsable(twin);
  const safe = document.querySelector("dialog[open]")?.querySelector("button") ?? $("board");
  (isSame ? twin : safe).focus({ preventScroll: true });
}).observe(document.body, { subtree: true, childList: true, attributes: true });

// What `enable` turns off can still be pressed.
document.addEventListener(
  "click",
  (event) => {
    if (event.target instanceof Element && event.target.matches("[aria-disabled=true]"))
      event.stopPropagation();
  },
  true,
);
