// More Pythons for slow questions, so that the game goes on meanwhile.

/** @import { Methods } from "../rpc.js" */

import { Engine } from "./engine.js";

/** It works on one question at a time. */
export class Analyst {
  #engine = new Engine();
  #asked = 0;

  /** Drop the question in hand. Python cannot be interrupted, only ended. */
  stop() {
    this.#asked++;
    if (this.#engine.isBusy) this.#engine.stop();
  }

  /**
   * The answer is null if a later question has replaced this one.
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name]["params"]} params
   */
  async ask(method, params) {
    this.stop();
    const ticket = this.#asked;
    try {
      const answer = await this.#engine.call(method, params);
      return ticket === this.#asked ? answer : null;
    } catch (error) {
      if (ticket === this.#asked) throw error;
      return null;
    }
  }
}

/** For questions that are answered in the notice, which has room for one answer. */
export const analyst = new Analyst();
