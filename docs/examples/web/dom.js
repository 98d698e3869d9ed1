// Building elements. Strings become text nodes, so nothing from a user is ever read as HTML.

/** @typedef {Node | string} Child */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id An input, a select or a button. */
export const control = (id) => /** @type {HTMLInputElement} */ ($(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/** @param {string} text @param {() => unknown} onclick */
export function button(text, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, text);
}

/** Not `disabled`, which would drop the focus. @param {string} id @param {unknown} isOn */
export const enable = (id, isOn) => $(id).setAttribute("aria-disabled", `${!isOn}`);

/** Scroll these into sight. If they do not all fit, the later ones win. @param {Element[]} nodes */
export function reveal(...nodes) {
  for (const node of nodes) node.scrollIntoView({ block: "nearest" });
}

/** A clause id, which help.js opens. @param {string} id */
export const clauseLink = (id) =>
  element("button", { type: "button", className: "link clause" }, id);

/** A sentence, with a link for each clause id. It may hold users' names. @param {string} text */
export function linked(text) {
  return text.split(/\b(S[A-Z]-\d+)\b/).map((part, index) => (index % 2 ? clauseLink(part) : part));
}

/**
 * The engine's own prose, with its `code` and **emphasis** marked up.
 * @param {string} text
 * @returns {Child[]}
 */
export function prose(text) {
  return text.split(/(`.+?`|\*+.+?\*+)/).flatMap(
    /** @returns {Child[]} */ (part, index) => {
      if (index % 2 === 0) return linked(part);
      return [element(part.startsWith("`") ? "code" : "em", {}, part.replace(/[`*]/g, ""))];
    },
  );
}

/** @param {string} name Such as "red_faces". */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
