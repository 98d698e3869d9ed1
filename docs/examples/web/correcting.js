// Real dice: entering an earlier roll anew, and saying what that changed.

/** @import { Action } from "../rpc.js" */
/** @import { Game } from "./game.js" */

import { $, button, reveal } from "./dom.js";
import { endingOf } from "./game.js";
import { complain, tell } from "./notice.js";
import { corrected, scoreOf } from "./replay.js";
import { replace } from "./saved.js";
import { standing } from "./seats.js";
import { act, moved } from "./table.js";

/** Whether the step shown is a roll that people may enter anew. @param {Game} game */
export const canCorrect = (game) => game.hasRealDice && game.steps[game.cursor - 1]?.is_chance;

export const correctButton = () =>
  button("Correct this roll", async () => {
    await act((game) =>
      canCorrect(game) ? { ...moved(game, game.cursor - 1), isCorrecting: true } : game,
    );
    reveal($("board"), $("choices"));
  });

/** @param {Game} before @param {Game} after */
async function consequences(before, after) {
  const [was, is] = [await scoreOf(before), await scoreOf(after)];
  const [ended, ends] = [before, after].map((game) => endingOf(game)?.text ?? "the game goes on");
  const change = `${was}` === `${is}` ? "as before" : `instead of ${was.join(" and ")}`;
  const score = `${standing(after, is)}, ${change}.`;
  return ended === ends ? score : `${score} Now ${ends}; before, ${ended}.`;
}

/** @param {Game} seen @param {Action | string} wanted */
export async function correct(seen, wanted) {
  let report = "";
  await replace(async (game) => {
    if (game !== seen) return game;
    const { next, dropped, roll } = await corrected(game, wanted);
    const old = game.steps[game.cursor].action.text;
    const lost = dropped.length === 1 ? "One step is" : `${dropped.length} steps are`;
    const cause = endingOf(next) ? "the game ends sooner" : `“${dropped[0]}” is now illegal`;
    const rest = [
      ...(dropped.length ? [`${lost} dropped, as ${cause}.`] : []),
      dropped.length && !endingOf(next) ? "Play on from here." : await consequences(game, next),
    ];
    report = roll === old ? "The roll stays as it was." : `“${old}” is now “${roll}”. ${rest.join(" ")}`;
    return next;
  });
  const back = () => replace(() => moved(seen, Infinity)).catch(complain);
  if (report) tell([report], [button("Undo the correction", back)]);
}
