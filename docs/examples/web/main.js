// The loop: show the game, take a person's action or an automatic step, and show it again.

import { showBoard } from "./board.js";
import { $, button, download } from "./dom.js";
import { EngineError, startEngine } from "./engine.js";
import { Game } from "./game.js";
import { choices, guess, isHolding, label, pick } from "./gestures.js";
import { showPanels, showProblem } from "./panels.js";
import { prepareSetup } from "./setup.js";

// ?seed=7 fixes the dice. ?pace=0 drops the pause before rolls and the bot's moves.
const query = new URLSearchParams(location.search);
const pace = Number(query.get("pace") ?? 550);
const newSeed = () => query.get("seed") ?? crypto.getRandomValues(new Uint32Array(2)).join();

const call = await startEngine().catch((error) => {
  $("status").textContent = `The engine did not start: ${error.message}`;
  throw error;
});
const description = call("describe");

let game;
let picked = [];
let timer;

const about = () => description.games.find(({ name }) => name === game.view.game);
const complain = (problem) => showProblem(problem, about());

function show(spots = []) {
  picked = spots;
  const hadFocus = $("play").contains(document.activeElement);
  const { actions, targets } = game.isAutomatic
    ? { actions: [], targets: new Set() }
    : choices(game.view, picked);

  complain(null);
  showPanels(game, about());
  showBoard(game.draw(), { targets, picked, onPick });
  // Dice are small on a phone, so their spots get full-size buttons as well.
  $("choices").replaceChildren(
    ...actions.map((action) => button(action.text, () => attempt(action))),
    ...[...targets].filter(label).map((spot) => button(label(spot), () => onPick(spot))),
    ...(picked.length ? [button("cancel", () => show(), "quiet")] : []),
  );
  $("undo").disabled = !game.canUndo;
  $("concede").disabled = Boolean(game.view.outcome);
  $("play").ariaBusy = game.isAutomatic;
  if (hadFocus) {
    const next = $("play").querySelector("#board [tabindex='0']") ?? $("choices").firstChild;
    (next ?? $("play")).focus({ preventScroll: true });
  }

  clearTimeout(timer);
  if (game.isAutomatic) timer = setTimeout(advance, pace);
}

function advance() {
  game.advance();
  show();
}

/** Run `work`, and show the engine's objection to its input, if it has one. */
function guarded(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    complain({ message: error.message });
  }
}

function attempt(action) {
  guarded(() => {
    const refusal = game.attempt(action);
    if (!refusal) $("move").value = "";
    show();
    complain(refusal);
  });
}

function onPick(spot) {
  const { view } = game;
  if (game.isAutomatic || view.outcome) return;
  const spots = pick(view, picked, spot);
  const { actions, targets } = choices(view, spots);
  if (spots.length && actions.length === 1) return attempt(actions[0]);
  if (actions.length || targets.size || isHolding(view, spots)) return show(spots);
  const meant = guess(view, spots);
  if (meant) attempt(meant);
  else complain({ message: `${view.status}: pick one of the marked spots.` });
}

$("typed").onsubmit = (event) => {
  event.preventDefault();
  attempt($("move").value);
};

document.onkeydown = ({ key }) => {
  if (key === "Escape") show();
};

$("dismiss").onclick = () => complain(null);

$("new").onclick = () => $("setup").showModal();

$("undo").onclick = () => {
  game.undo();
  show();
};

$("concede").onclick = () => {
  const concede = (player) =>
    button(`${player} concedes`, () => attempt({ type: "concede", player }));
  clearTimeout(timer);
  const playOn = button("play on", () => show(), "quiet");
  $("choices").replaceChildren(...game.people.map(concede), playOn);
  playOn.focus();
};

$("save").onclick = () => guarded(() => download(`${game.view.game}.game`, game.save()));

$("load").onclick = () => $("file").click();

$("file").onchange = async () => {
  const [file] = $("file").files;
  if (!file) return;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    game = Game.load(call, text, { seed: newSeed(), bots: game.bots });
    show();
  } catch (error) {
    complain({ message: `${file.name} was not loaded: ${error.message}` });
  }
  $("file").value = "";
};

prepareSetup(description, (name, options, bots) => {
  game = Game.begin(call, name, options, { seed: newSeed(), bots });
  show();
});
document.body.inert = false;
