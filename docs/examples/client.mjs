// Play a game through `boardrules serve`, the careful bot against the random one.
// Usage: node client.mjs [GAME] [SEED]. Set PYTHON to the Python that has boardrules installed.
/** @import { Call, State } from "./rpc.js" */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [game = "smalte", seed = "1"] = process.argv.slice(2);
const server = spawn(process.env.PYTHON ?? "python3", ["-m", "boardrules", "serve"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

/**
 * JavaScript would round a whole number past 2^53 silently, and so change the state.
 * @param {string} key
 * @param {unknown} value
 */
function exact(key, value) {
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new Error(`${key} is too large a number for JavaScript`);
}

/**
 * The server answers in order, so one call at a time needs no table of ids.
 * @type {Call}
 */
const call = async (method, params) => {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) + "\n");
  const { value, done } = await answers.next();
  if (done) throw new Error("the server stopped");
  const { result, error } = JSON.parse(value, exact);
  if (error) throw new Error(error.message);
  return result;
};

try {
  const options = game === "smol-batl" ? { round_limit: 200 } : {};
  const { state: start } = await call("new_game", { game, options });
  const actions = [];
  let state = start;
  for (;;) {
    const view = await call("view", { state, max_odds: 0 });
    if (view.outcome) break;
    /** @type {{state: State, seed: string}} */
    const params = { state, seed: `${seed} ${actions.length}` };
    const action = view.is_chance
      ? await call("roll", params)
      : await call("bot", { ...params, name: view.to_move === "p1" ? "careful" : "random" });
    const result = await call("apply", { state, action });
    for (const event of result.events) console.error(event.clause, event.text);
    if (!result.state) throw new Error(result.refusal?.message);
    state = result.state;
    actions.push(action);
  }
  process.stdout.write(await call("write_record", { start, actions }));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  server.stdin.end();
}
