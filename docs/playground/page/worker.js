// Python runs here, so that the page never waits for it.
import { expose } from "comlink";
import { sizes } from "../built.json";

const total = Object.values(sizes).reduce((sum, size) => sum + size);
const here = (path) => new URL(path, location.href).href;
let workbench;

// Pyodide fetches its own files and tells no progress, so the bytes are counted as they pass.
function countDownloads(onProgress) {
  const plainFetch = fetch;
  let loaded = 0;
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url} is missing`);
    const transform = (chunk, stream) => {
      loaded += chunk.length;
      onProgress(loaded, total);
      stream.enqueue(chunk);
    };
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
}

async function start(onProgress) {
  countDownloads(onProgress);
  const { loadPyodide } = await import(here("pyodide/pyodide.mjs"));
  const [python, packages] = await Promise.all([
    loadPyodide(),
    fetch(here("packages.zip")).then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: python.pyimport("site").getsitepackages().get(0) });
  workbench = python.pyimport("workbench").Workbench();
}

// Card text goes in as data. Nothing from the page is ever run as Python.
const answer = (request, ...values) => JSON.parse(workbench.answer(request, JSON.stringify(values)));

expose({ start, answer });
