// Building elements. Strings become text nodes, so nothing from a user is ever read as HTML.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(text, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, text);
}

/** The engine's prose, with its `code` and **emphasis** marked up. */
export function prose(text) {
  return text.split(/(`.+?`|\*+.+?\*+)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return element(part.startsWith("`") ? "code" : "em", {}, part.replace(/[`*]/g, ""));
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
