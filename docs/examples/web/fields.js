// The form's field for each option, generated from what the engine describes.

/** @import { Option, SpecialDie } from "../rpc.js" */
/** @typedef {{node: HTMLElement, read: () => unknown}} Field */

import { isReading } from "./catalog.js";
import { button, capitalized, clauseLink, element, prose, spaced } from "./dom.js";
import { SEATS } from "./seats.js";

/** @param {string} name The path by which the engine would blame it. @param {string} title */
function textInput(name, title, value = "") {
  const input = element("input", { name, title, value, autocapitalize: "off", spellcheck: false });
  input.setAttribute("aria-label", title);
  return input;
}

/** @param {Option} option @param {unknown} chosen @returns {Field} */
function reading({ name, clause, description, values, meanings, evidence }, chosen) {
  const inputs = values.map((value) =>
    element("input", { type: "radio", name, value, checked: value === chosen }),
  );
  const labels = inputs.map((input, n) => {
    const title = element("b", {}, `${spaced(input.value)}: `);
    return element("label", {}, input, element("span", {}, title, ...prose(meanings[n])));
  });
  const legend = element("legend", {}, ...prose(description), " ", clauseLink(clause));
  const node = element("fieldset", {}, legend, ...labels, element("small", {}, ...prose(evidence)));
  return { node, read: () => inputs.find((input) => input.checked)?.value };
}

/** @param {Option} option @param {unknown} value @returns {Field} */
function component({ name, description, minimum, maximum, default: usual }, value) {
  const input = textInput(name, capitalized(spaced(name)), `${value ?? ""}`);
  const range = maximum === null ? `${minimum} or more` : `${minimum} to ${maximum}`;
  const limits = minimum === null ? "" : ` ${range}${usual === null ? ", or empty" : ""}.`;
  if (minimum !== null) input.inputMode = "numeric";
  else input.className = "faces";
  const about = element("small", {}, ...prose(description), limits);
  const read = () => {
    const text = input.value.trim();
    if (minimum === null) return text;
    return /^\d+$/.test(text) ? Number(text) : text || null;
  };
  return { node: element("label", {}, element("span", {}, input.title, about), input), read };
}

/** @param {Option} option @param {SpecialDie[][]} owned @returns {Field} */
function specialDice({ name, description }, owned) {
  const sides = SEATS.map((seat, side) => {
    const rows = element("div");
    const add = (die = { name: "", faces: "" }) => {
      const inputs = [
        textInput("", `Name of ${seat}'s special die`, die.name),
        textInput("", `Faces of ${seat}'s special die`, die.faces),
      ];
      [inputs[0].placeholder, inputs[1].placeholder] = ["name", "six faces"];
      inputs[1].className = "faces";
      const row = element("div", { className: "die" }, seat, ...inputs);
      const remove = () => {
        row.remove();
        rows.dispatchEvent(new Event("input", { bubbles: true }));
      };
      row.append(button("Remove", remove));
      rows.append(row);
      return inputs[0];
    };
    owned[side].forEach((die) => add(die));
    const read = () =>
      [...rows.children]
        .map((row) => [...row.querySelectorAll("input")])
        .filter((inputs) => inputs.some(({ value }) => value.trim()))
        .map(([title, faces], n) => {
          title.name = `${name}[${side}][${n}].name`;
          faces.name = `${name}[${side}][${n}].faces`;
          return { name: title.value.trim(), faces: faces.value.trim() };
        });
    return { rows, read, more: button(`Add a die for ${seat}`, () => add().focus()) };
  });
  const node = element(
    "fieldset",
    { name, title: capitalized(spaced(name)) },
    element("legend", {}, capitalized(spaced(name))),
    // The rest of the description is about text files.
    element("small", {}, ...prose(description.split(/(?<=\.) /)[0])),
    ...sides.map(({ rows }) => rows),
    element("div", { className: "row" }, ...sides.map(({ more }) => more)),
  );
  return { node, read: () => sides.map(({ read }) => read()) };
}

/** @param {Option} option @param {unknown} value */
export function field(option, value) {
  if (isReading(option)) return reading(option, value);
  return Array.isArray(value) ? specialDice(option, value) : component(option, value);
}
