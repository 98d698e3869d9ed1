// One game in progress: its history, its dice and its bots. The engine itself keeps nothing.

export class Game {
  /** What was played, oldest first: `{action, events, state, mover, wasRoll}`. */
  steps = [];
  #call;
  #loadedRolls = [];

  /** `bots` maps a seat to the bot in it, as in `{p2: "careful"}`. */
  constructor(call, start, { seed, bots, notes = {}, events = [] }) {
    this.#call = call;
    Object.assign(this, { start, seed, bots, notes, openingEvents: events });
    this.#look();
  }

  static begin(call, game, options, setup) {
    const { state, events } = call("new_game", { game, options });
    return new Game(call, state, { ...setup, events });
  }

  static load(call, text, setup) {
    const { start, actions, notes } = call("read_record", { text });
    const game = new Game(call, start, { ...setup, notes });
    for (const action of actions) game.#play(action);
    game.#loadedRolls = game.#rolls.map((step) => step.action);
    return game;
  }

  save() {
    const actions = this.steps.map((step) => step.action.text);
    return this.#call("write_record", { start: this.start, actions, notes: this.notes });
  }

  draw() {
    return this.#call("draw", { state: this.state });
  }

  get state() {
    return this.steps.at(-1)?.state ?? this.start;
  }

  get events() {
    return [...this.openingEvents, ...this.steps.flatMap((step) => step.events)];
  }

  get people() {
    return ["p1", "p2"].filter((seat) => !this.bots[seat]);
  }

  /** Whether the dice or a bot come next, and not a person. */
  get isAutomatic() {
    return this.view.is_chance || Boolean(this.bots[this.view.to_move]);
  }

  get canUndo() {
    return this.#lastDecision >= 0;
  }

  /** Play a person's action, given as JSON or as notation. Return the refusal, if any. */
  attempt(action) {
    // The engine accepts any legal action. Who may send it is for the front end to say.
    const { type, player } = this.#call("apply", { state: this.state, action }).action;
    if (type === "concede" && this.bots[player]) return { message: "Concede only for yourself." };
    if (type !== "concede" && this.isAutomatic) return { message: "Wait for your turn." };
    return this.#play(action);
  }

  /** Take one automatic step. */
  advance() {
    const { state, seed, view } = this;
    if (view.is_chance) {
      // A roll depends on its number and not on when it is asked for, so undo never rerolls.
      // The rolls of a loaded record came from another seed, and stand wherever they still fit.
      const number = this.#rolls.length;
      const loaded = this.#loadedRolls[number];
      if (loaded && !this.#play(loaded)) return;
      this.#play(this.#call("roll", { state, seed: `${seed} roll ${number}` }));
    } else {
      const name = this.bots[view.to_move];
      this.#play(this.#call("bot", { state, name, seed: `${seed} bot ${this.steps.length}` }));
    }
  }

  /** Take back a person's last decision, and all that followed from it. */
  undo() {
    if (!this.canUndo) return;
    this.steps.length = this.#lastDecision;
    this.#look();
  }

  get #rolls() {
    return this.steps.filter((step) => step.wasRoll);
  }

  get #lastDecision() {
    return this.steps.findLastIndex((step) => this.people.includes(step.mover));
  }

  #play(wanted) {
    const answer = this.#call("apply", { state: this.state, action: wanted });
    const { action, events, state, refusal } = answer;
    if (refusal) return refusal;
    const mover = action.type === "concede" ? action.player : this.view.to_move;
    this.steps.push({ action, events, state, mover, wasRoll: mover === null });
    this.#look();
    return null;
  }

  #look() {
    this.view = this.#call("view", { state: this.state, max_odds: 0 });
  }
}
