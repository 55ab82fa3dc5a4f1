// Bundles the page, and packs Python for the browser. docs/site_build/playground.py runs this in a
// copy of this folder, to which it has added node_modules/, packages/, table/ and built.json.
import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];
const FETCHED = ["pyodide/pyodide.asm.wasm", "pyodide/pyodide-lock.json", "pyodide/python_stdlib.zip", "packages.zip"];

for (const name of RUNTIME) cpSync(`node_modules/pyodide/${name}`, `site/pyodide/${name}`);
for (const name of ["index.html", "playground.css"]) cpSync(`page/${name}`, `site/${name}`);
cpSync("table", "site/table", { recursive: true });

const python = await loadPyodide();
python.mountNodeFS("/build", process.cwd());
python.runPython(readFileSync("precompile.py", "utf8"));

const sizes = Object.fromEntries(FETCHED.map((name) => [name, statSync(`site/${name}`).size]));
writeFileSync("built.json", JSON.stringify({ ...JSON.parse(readFileSync("built.json")), sizes }));
await build({ entryPoints: ["page/main.js", "page/worker.js"], outdir: "site", bundle: true, minify: true });
