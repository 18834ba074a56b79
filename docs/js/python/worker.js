// Loads Pyodide, NumPy and the library from this site, then answers the jobs of client.js.

const HOME = new URL("../../assets/python/", import.meta.url).href;
const MOST_OUTPUT = 50_000; // characters: an endless loop of prints must not freeze the page

/** Report the share of `total` bytes that has arrived, whoever fetches them. */
function countDownloads(/** @type {number} */ total) {
  const plainFetch = fetch;
  let arrived = 0;
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request);
    const counter = new TransformStream({
      transform(chunk, stream) {
        arrived += chunk.length;
        postMessage({ loaded: Math.min(arrived / total, 0.99) });
        stream.enqueue(chunk);
      },
    });
    if (!response.ok) postMessage({ crash: `${response.status} ${response.url}` });
    return new Response(response.body?.pipeThrough(counter), response);
  };
}

async function start() {
  const { bytes } = await (await fetch(`${HOME}manifest.json`)).json();
  countDownloads(bytes);
  const unpack = async (/** @type {string} */ name) => (await fetch(HOME + name)).arrayBuffer();
  const archives = Promise.all(["numpy.zip", "library.zip"].map(unpack));
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${HOME}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: HOME });
  for (const archive of await archives)
    python.unpackArchive(archive, "zip", { extractDir: "/opt" });
  python.runPython("import sys; sys.path.append('/opt'); import numpy.random");
  python.setStdin({ error: true });
  return python;
}

/** A stream for one job's output. */
function printer() {
  const decoder = new TextDecoder();
  let room = MOST_OUTPUT;
  return {
    isatty: false,
    write(/** @type {Uint8Array} */ bytes) {
      if (room >= 0) {
        const text = decoder.decode(bytes, { stream: true });
        postMessage({ printed: text.slice(0, room), cut: text.length > room });
        room -= text.length;
      }
      return bytes.length;
    },
  };
}

const CALL = `
import importlib, json, sys

def call(job):
    job = json.loads(job)
    function = getattr(importlib.import_module("browser." + job["module"]), job["name"])
    sys.stdout.reconfigure(line_buffering=True)
    result = function(**job["options"])
    sys.stdout.flush()
    return json.dumps(result, allow_nan=False)

call`;

const starting = start();

globalThis.onmessage = async ({ data: job }) => {
  try {
    const python = await starting;
    postMessage({ loaded: 1 });
    const output = printer();
    python.setStdout(output);
    python.setStderr(output);
    postMessage({ result: python.runPython(CALL)(JSON.stringify(job)) });
  } catch (error) {
    postMessage({ crash: String(error).trim().split("\n").pop() });
  }
};
