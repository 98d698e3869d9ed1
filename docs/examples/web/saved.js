// Replacing the game, always with a way back.

/** @import { Game } from "./game.js" */
/** @import { Packed } from "./storage.js" */

import { $, button, element } from "./dom.js";
import { actionsOf, isDecision } from "./game.js";
import { complain, tell } from "./notice.js";
import { shelf, shelve, unpack, unshelve } from "./storage.js";
import { change } from "./table.js";

/** @param {Game} game */
const isWorthKeeping = (game) =>
  game.steps.some(isDecision) || game.opening.length > 0 || actionsOf(game).length > 1;

/** @param {(game: Game) => Game | Promise<Game>} make */
export function replace(make) {
  return change(async (game) => {
    const next = await make(game);
    if (isWorthKeeping(game)) {
      const packed = shelve(game);
      tell(["The previous game is kept."], [button("Bring it back", () => bringBack(packed))]);
    }
    showShelf();
    return next;
  });
}

/** @param {Packed} packed */
function bringBack(packed) {
  return replace(async () => {
    const game = await unpack(packed);
    unshelve(packed);
    return game;
  }).catch(complain);
}

export function showShelf() {
  const rows = shelf.map((packed) =>
    element(
      "li",
      {},
      button(packed.title, () => bringBack(packed)),
    ),
  );
  $("shelf").hidden = !rows.length;
  $("shelved").replaceChildren(...rows);
}
