// A second Python for long thoughts, so that the game goes on meanwhile.

/** @import { Methods } from "../rpc.js" */

import { Engine } from "./engine.js";

const engine = new Engine();
let asked = 0;

/** Drop the question in hand. Python cannot be interrupted, only ended. */
export function stopStudying() {
  asked++;
  if (engine.isBusy) engine.stop();
}

/**
 * The answer is null if a later question has replaced this one.
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 */
export async function study(method, params) {
  stopStudying();
  const ticket = asked;
  try {
    const answer = await engine.call(method, params);
    return ticket === asked ? answer : null;
  } catch (error) {
    if (ticket === asked) throw error;
    return null;
  }
}
