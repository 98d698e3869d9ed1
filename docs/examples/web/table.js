// The loop: show the game, take a person's change or an automatic step, and show it again.

/** @import { Game } from "./game.js" */
/** @import { Scene } from "./scene.js" */

import { $ } from "./dom.js";
import { afterBot, afterRoll } from "./game.js";
import { clearNotice, complain, tell } from "./notice.js";
import { look } from "./scene.js";
import { keep } from "./storage.js";

/** ?pace=0 drops the pause before rolls and the bots' moves. */
const PACE = Number(new URLSearchParams(location.search).get("pace") ?? 550);
/** Two bots may never finish, so they ask to go on after this many steps. */
const MOST_IN_A_ROW = 200;

/** What is shown. It is set by the first change. @type {Scene} */
export let scene;

/** @type {(() => void)[]} */
const watchers = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let [asked, waiting, inARow, timer] = [0, 0, 0, 0];

/** @param {() => void} watcher It runs whenever the scene changes. */
export const watch = (watcher) => watchers.push(watcher);

export function autosave() {
  $("unsaved").hidden = keep(scene.game);
}

/** @param {Scene} next */
function show(next) {
  scene = next;
  autosave();
  for (const watcher of watchers) watcher();
}

function schedule() {
  const isDue = !waiting && scene?.isAutomatic && !scene.game.isPaused;
  document.body.dataset.busy = String(Boolean(waiting || isDue));
  clearTimeout(timer);
  if (isDue) timer = window.setTimeout(advance, PACE);
}

async function advance() {
  const [ticket, { game, bot }] = [asked, scene];
  try {
    const next = await (bot ? afterBot(game, bot) : afterRoll(game));
    const isPaused = ++inARow >= MOST_IN_A_ROW;
    const seen = await look({ ...next, isPaused });
    if (ticket !== asked) return; // A person did something meanwhile.
    show(seen);
    if (isPaused && seen.isLive) tell([`Paused after ${MOST_IN_A_ROW} steps without a person.`]);
  } catch (error) {
    if (ticket !== asked) return;
    show({ ...scene, game: { ...game, isPaused: true } });
    complain(error);
  }
  schedule();
}

/**
 * Make a person's change, after those asked for before it. If it throws, the game stays.
 * @param {(game: Game) => Game | Promise<Game>} work
 */
export function change(work) {
  asked++;
  waiting++;
  schedule();
  const done = queue.then(async () => {
    clearNotice();
    inARow = 0;
    try {
      const next = await work(scene?.game);
      if (next !== scene?.game) show(await look(next));
    } finally {
      waiting--;
      schedule();
    }
  });
  queue = done.catch(() => {});
  return done;
}

/** As `change`, and shows what went wrong. @param {Parameters<typeof change>[0]} work */
export const act = (work) => change(work).catch(complain);

/** @param {number} cursor */
export const jump = (cursor) => act((game) => moved(game, cursor));

/** @param {Game} game @param {number} cursor @returns {Game} */
export function moved(game, cursor) {
  return { ...game, cursor: Math.max(0, Math.min(cursor, game.steps.length)), isCorrecting: false };
}
