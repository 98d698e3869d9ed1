// The engine's drawing, with a real button laid over each cell, field and die.

/** @import { View } from "../rpc.js" */

import { $, button } from "./dom.js";

/**
 * Lay `cover` over `group` in percent of the drawing, so that it scales along.
 * @param {HTMLElement} cover
 * @param {Element} group
 * @param {DOMRect} whole
 */
function fit(cover, group, whole) {
  const box = (group.querySelector("rect") ?? group).getBoundingClientRect();
  cover.style.left = `${(100 * (box.left - whole.left)) / whole.width}%`;
  cover.style.top = `${(100 * (box.top - whole.top)) / whole.height}%`;
  cover.style.width = `${(100 * box.width) / whole.width}%`;
  cover.style.height = `${(100 * box.height) / whole.height}%`;
}

const covers = () => [...$("board").querySelectorAll("button")];
const legalCovers = () => covers().filter((cover) => cover.classList.contains("legal"));

/** Like dice share a spot. This has the one that was last clicked. @type {Map<string, Element>} */
const clicked = new Map();

let cursor = { top: 0, left: 0 };

/** @param {HTMLElement} to */
const distance = (to) =>
  Math.abs(to.offsetTop - cursor.top) + 3 * Math.abs(to.offsetLeft - cursor.left);

/** @param {HTMLElement[]} some */
const nearest = (some) => some.sort((a, b) => distance(a) - distance(b)).at(0);

/**
 * @param {string} svg
 * @param {string[]} marked
 * @param {(spot: string, around: string | undefined, isTwin: boolean) => void} onPick
 *   A twin is another die like the one that is held.
 */
export function showBoard(svg, marked, onPick) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [, , width, height] = String(drawing.getAttribute("viewBox")).split(" ").map(Number);
  // The buttons speak for it, and its title would repeat the status.
  drawing.setAttribute("aria-hidden", "true");
  drawing.querySelector("title")?.remove();
  document.body.style.setProperty("--ratio", String(width / height));
  $("board").replaceChildren(drawing);
  clicked.clear();

  const whole = drawing.getBoundingClientRect();
  const laid = [...drawing.querySelectorAll("[data-spot]")].map((group) => {
    const spot = String(group.getAttribute("data-spot"));
    const around = group.parentElement?.closest("[data-spot]")?.getAttribute("data-spot");
    const cover = button("", () => {
      const held = $("board").querySelector(".picked");
      clicked.set(spot, cover);
      onPick(spot, around ?? undefined, held !== cover && held?.getAttribute("data-spot") === spot);
    });
    const last = marked.includes(spot) ? "; last move" : "";
    cover.dataset.spot = spot;
    cover.setAttribute("aria-label", group.getAttribute("data-label") + last);
    cover.onfocus = () => (cursor = { top: cover.offsetTop, left: cover.offsetLeft });
    fit(cover, group, whole);
    return cover;
  });
  $("board").append(...laid);
}

/** @param {string[]} spots @param {string} name */
export function highlight(spots, name) {
  const all = covers();
  const meant = spots.map((spot) => clicked.get(spot) ?? all.find((c) => c.dataset.spot === spot));
  for (const cover of all) cover.classList.toggle(name, meant.includes(cover));
}

/**
 * Mark where some of the legal actions are played.
 * @param {View} view
 * @param {string[]} actions
 * @param {string} name
 */
export function markActions(view, actions, name) {
  const gestures = view.gestures.filter((_, n) => actions.includes(view.legal_actions[n].text));
  const spots = gestures.flatMap(({ piece, places }) => (piece ? [piece, ...places] : places));
  highlight(spots, name);
}

/** Put the focus where play goes on. */
export function focusBoard() {
  const entry = covers().find((cover) => cover.tabIndex === 0);
  const choice = [...$("choices").querySelectorAll("button")].find((one) => !one.disabled);
  (entry ?? choice ?? $("board")).focus({ preventScroll: true });
}

// A dialog gives the focus back to what opened it, which may be gone. "play" asks for the board.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    const isLost = document.activeElement?.matches("body, dialog:not([open]) *");
    if (isLost || dialog.returnValue === "play") focusBoard();
    dialog.returnValue = "";
  });
}

/** @param {Set<string>} targets @param {string[]} picked */
export function showTargets(targets, picked) {
  highlight(picked, "picked");
  for (const cover of covers()) {
    cover.classList.toggle("legal", targets.has(`${cover.dataset.spot}`));
    cover.setAttribute("aria-pressed", String(cover.classList.contains("picked")));
    cover.tabIndex = -1;
  }
  // The board is one stop for the Tab key.
  const entry = nearest(legalCovers());
  if (entry) entry.tabIndex = 0;
}

// Left and right go through all legal targets in turn. Up and down go by position.
$("board").addEventListener("keydown", (event) => {
  const legal = legalCovers();
  const index = legal.findIndex((cover) => cover === event.target);
  const go = {
    ArrowLeft: () => legal.at(Math.max(index, 0) - 1),
    ArrowRight: () => legal[(index + 1) % legal.length],
    ArrowUp: () => nearest(legal.filter((cover) => cover.offsetTop < cursor.top)),
    ArrowDown: () => nearest(legal.filter((cover) => cover.offsetTop > cursor.top)),
  }[event.key];
  if (!go || event.altKey) return;
  event.preventDefault();
  const next = go();
  if (!next) return;
  for (const cover of legal) cover.tabIndex = cover === next ? 0 : -1;
  next.focus();
});
