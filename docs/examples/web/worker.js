// Python, off the page's thread: JSON-RPC text in, JSON-RPC text out, in order.

const PATIENCE = 120_000;
const LOADER = "pyodide/pyodide.mjs";

/** @param {string} name */
const address = (name) => new URL(name, import.meta.url).href;

/** @param {string} name @returns {never} */
function unreachable(name) {
  throw new Error(`${name} could not be fetched. This needs a connection to the network`);
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(address(name)).catch(() => null);
  return response?.ok ? response : unreachable(name);
}

/** @returns {Promise<(request: string) => string>} */
async function start() {
  // Pyodide never answers if its wasm file is missing or damaged, so look first.
  const wasm = await (await download("pyodide/pyodide.asm.wasm")).arrayBuffer();
  if (!WebAssembly.validate(wasm)) throw new Error("this browser cannot run pyodide.asm.wasm");
  const { loadPyodide } = await import(address(LOADER)).catch(() => unreachable(LOADER));
  const python = await Promise.race([
    loadPyodide({ indexURL: address("pyodide/") }),
    new Promise((_, fail) => setTimeout(fail, PATIENCE, new Error("Python took too long"))),
  ]);
  for (const name of await (await download("wheels.json")).json()) {
    python.unpackArchive(await (await download(name)).arrayBuffer(), "wheel");
  }
  return python.pyimport("boardrules.rpc").handle;
}

const started = start();

onmessage = async ({ data }) => {
  try {
    postMessage({ answer: (await started)(data) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
