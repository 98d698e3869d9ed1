// The only link to Python: typed calls to a worker.

/** @import { Call, Problem } from "../rpc.js" */

/** The engine's answer to a bad request, such as a damaged record. */
export class EngineError extends Error {
  /** @param {string} message @param {Problem[]} problems */
  constructor(message, problems = []) {
    super(message);
    this.problems = problems;
  }
}

/**
 * JavaScript would round a whole number past 2^53 silently, and so change the state.
 * @param {string} key
 * @param {unknown} value
 */
function exact(key, value) {
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new EngineError(`${key.replaceAll("_", " ")} is too large a number for JavaScript`);
}

// A worker obeys the page's Content Security Policy only if it starts from a blob.
const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url).href)};`;
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

const UNREACHABLE = "this needs a connection to the network, to fetch the engine";

/** One Python. It starts with the first call, and again with the first after `stop`. */
export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (answer: string) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /** @type {Call} */
  call = async (method, params) => {
    const worker = (this.#worker ??= this.#start());
    /** @type {string} */
    const answer = await new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      worker.postMessage(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    });
    const { result, error } = JSON.parse(answer, exact);
    if (error) throw new EngineError(error.message, error.data?.problems);
    return result;
  };

  stop(reason = "the engine was stopped") {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }

  #start() {
    const worker = new Worker(script, { type: "module" });
    worker.onerror = (event) => this.stop(event.message || UNREACHABLE);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if ("failure" in data) this.stop(data.failure);
      else this.#waiting.shift()?.resolve(data.answer);
    };
    return worker;
  }
}

export const { call } = new Engine();
