// The only link to Python: JSON-RPC text in, JSON-RPC text out.

import { loadPyodide } from "./pyodide/pyodide.mjs";

/** The engine's answer to a bad request, such as a damaged record. */
export class EngineError extends Error {}

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

// JavaScript would round a whole number past 2^53 silently, and so change the state.
function exact(key, value) {
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new EngineError(`${key} is too large a number for JavaScript`);
}

/** Start the engine, and return `call(method, params)`. */
export async function startEngine() {
  const python = await loadPyodide();
  for (const name of await (await download("wheels.json")).json()) {
    python.unpackArchive(await (await download(name)).arrayBuffer(), "wheel");
  }
  const { handle } = python.pyimport("boardrules.rpc");

  return function call(method, params = {}) {
    const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const { result, error } = JSON.parse(handle(request), exact);
    if (error) throw new EngineError(error.message);
    return result;
  };
}
