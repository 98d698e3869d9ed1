// The form for a new game, generated from what the engine describes.

import { $, element, prose } from "./dom.js";

const form = $("setup-form");

function reading({ name, clause, description, values, meanings, evidence, default: usual }) {
  const choice = (value, index) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name, value, checked: value === usual }),
      element("span", {}, ...prose(meanings[index])),
    );
  const legend = element("legend", {}, ...prose(description), " ", element("small", {}, clause));
  const why = element("small", {}, ...prose(evidence));
  return element("fieldset", {}, legend, ...values.map(choice), why);
}

const isNumber = (option) => option.minimum !== null;
const isReading = (option) => option.values.length > 0;
// Special dice fit no single input. A record brings them along.
const isComponent = (option) => !isReading(option) && !Array.isArray(option.default);

function component(option) {
  const type = isNumber(option) ? "number" : "text";
  const input = element("input", { type, name: option.name, value: option.default ?? "" });
  return element("label", {}, element("span", {}, ...prose(option.description)), input);
}

function readOptions(about) {
  const read = (option) => {
    const { value } = form.elements[option.name];
    return [option.name, isNumber(option) ? (value === "" ? null : Number(value)) : value];
  };
  return Object.fromEntries(about.options.filter((o) => isReading(o) || isComponent(o)).map(read));
}

/** Fill in the form, and call `onStart(game, options, bots)` whenever it is sent. */
export function prepareSetup({ games, bots }, onStart) {
  const { game, opponent, seat } = form.elements;
  const about = () => games.find(({ name }) => name === game.value);
  game.append(...games.map(({ name, title }) => new Option(title, name)));
  opponent.append(...bots.map((name) => new Option(`The ${name} bot`, name)));
  opponent.value = "careful";

  game.onchange = () => {
    $("readings").replaceChildren(...about().options.filter(isReading).map(reading));
    $("components").replaceChildren(...about().options.filter(isComponent).map(component));
  };
  game.onchange();
  opponent.onchange = () => (seat.disabled = !opponent.value);

  const start = () => {
    const botSeat = seat.value === "p1" ? "p2" : "p1";
    onStart(game.value, readOptions(about()), opponent.value ? { [botSeat]: opponent.value } : {});
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      start();
      $("setup").close();
    } catch (error) {
      $("setup-error").textContent = error.message;
    }
  };
  $("setup").onclose = () => ($("setup-error").textContent = "");
  $("setup-cancel").onclick = () => $("setup").close();
  start();
}
