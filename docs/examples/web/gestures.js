// Which spots of the board spell which action. Only the engine knows what is legal.
//
// A spot is named by words: "cell 2 3", "field p1 sword", "supply p1 red", "die p1 sword red:ss".

const opponent = { p1: "p2", p2: "p1" };

/** The orders in which spots can be picked to spell `action`. */
function spellings(action, player) {
  const field = (name, owner = player) => `field ${owner} ${name}`;
  const die = (source) => `die ${player} ${source} ${action.die.name}:${action.die.face}`;
  switch (action.type) {
    case "paint":
      return [[`cell ${action.cell.row} ${action.cell.column}`]];
    case "place":
      return [[`supply ${player} ${action.name}`, field(action.target)]];
    case "move":
      return [[die(action.source), field(action.target)]];
    case "promote":
    case "trade":
      return [[die("training"), field(action.target)]];
    case "assign":
      return [[field(action.target, opponent[player])]];
    case "reroll": {
      const pair = action.fields.map((name) => field(name));
      return [pair, pair.toReversed()];
    }
    default:
      return [[]]; // Such as "done": it needs no spot, and gets a button.
  }
}

/** After the spots `picked`: the legal `actions` they spell, and the `targets` that lead on. */
export function choices(view, picked) {
  const actions = [];
  const targets = new Set();
  for (const action of view.legal_actions) {
    for (const spots of spellings(action, view.to_move)) {
      if (!picked.every((spot, index) => spot === spots[index])) continue;
      if (spots.length === picked.length) actions.push(action);
      else targets.add(spots[picked.length]);
    }
  }
  return { actions, targets };
}

/** The spots that are picked once `spot` is clicked. */
export function pick(view, picked, spot) {
  if (picked.includes(spot)) return picked.slice(0, picked.indexOf(spot));
  const held = picked.slice(0, 1);
  const { targets } = choices(view, held);
  const [kind, player, place] = spot.split(" ");
  const around = kind === "die" ? `field ${player} ${place}` : spot;
  // A die stands for the field around it, unless the player seems to want another die.
  if (held[0] === around) return [];
  if (kind === "die" && held[0]?.startsWith(`die ${player} ${place}`)) return [spot];
  if (targets.has(around)) return [...held, around];
  return kind === "field" || kind === "cell" ? [...held, spot] : [spot];
}

/** Whether `picked` is a piece of the mover's, lifted and not yet put down. */
export function isHolding(view, picked) {
  const [kind, owner] = picked[0].split(" ");
  return picked.length === 1 && ["die", "supply"].includes(kind) && owner === view.to_move;
}

/** What picks that spell no legal action seem to mean, so that the engine can say what is wrong. */
export function guess(view, picked) {
  const [[kind, ...words], second] = picked.map((spot) => spot.split(" "));
  if (kind === "cell") {
    const [row, column] = words.map(Number);
    return { type: "paint", cell: { row, column } };
  }
  const [owner, place, die] = words;
  const isOwn = owner === view.to_move;
  if (!second) return kind === "field" && !isOwn ? `assign ${place}` : null;
  const [, targetOwner, target] = second;
  if (!isOwn || targetOwner !== owner) return null;
  if (kind === "field") return `reroll ${place} ${target}`;
  if (kind === "supply") return `place ${place} ${target}`;
  if (view.table.step !== "train" || place !== "training") return `move ${die} ${place} ${target}`;
  return `${target === place ? "trade" : "promote"} ${die} ${target}`;
}

/** A short name for a spot of Smol Batl. */
export function label(spot) {
  const [kind, , place, die] = spot.split(" ");
  return { field: place, supply: `${place} die`, die: `${die} in ${place}` }[kind];
}
