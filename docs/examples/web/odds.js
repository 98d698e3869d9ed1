// What each reroll would do to the battle, for the person who is about to choose one.

import { $, element } from "./dom.js";
import { call } from "./engine.js";
import { stateOf } from "./game.js";
import { scene } from "./table.js";

/** It never rounds a chance to nothing, or to certainty. @param {number} chance */
function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (chance < 0.001) return "under 0.1%";
  return chance > 0.999 ? "over 99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** A phone stacks the cells, so each has a heading. @param {string} text @param {number} n */
function cell(text, n) {
  const node = element("td", {}, text);
  node.dataset.heading = `${$("odds").querySelectorAll("thead th")[n + 1].textContent}`;
  return node;
}

export async function showOdds() {
  const { game, view, canDecide } = scene;
  const [seat, own, other] = view.to_move === "p1" ? ["p1", 0, 1] : ["p2", 1, 0];
  const rerolls = view.legal_actions.flatMap((action) => (action.type === "reroll" ? [action] : []));
  // The table takes its room before the odds come, so that no button moves under a finger.
  $("odds").hidden = !canDecide || !rerolls.length;
  $("rerolls").replaceChildren();
  if ($("odds").hidden) return;
  const rows = rerolls.map(async ({ fields }) => {
    const { mean_loss, knockout } = await call("battle_odds", { state: stateOf(game), [seat]: fields });
    const cells = [
      ...[other, own].map((player) => mean_loss[player].toFixed(1)),
      ...[other, own].map((player) => percent(knockout[player])),
    ];
    const name = element("th", { scope: "row" }, fields.join(" "));
    return element("tr", {}, name, ...cells.map(cell));
  });
  // The engine refuses dice with too many results, and the game goes on without odds.
  const found = await Promise.all(rows).catch(() => null);
  if (scene.game !== game) return;
  if (found) $("rerolls").replaceChildren(...found);
  else $("odds").hidden = true;
}
