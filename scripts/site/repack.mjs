// Runs repack.py inside Pyodide, where the folder that is given appears as /folder.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/folder", process.argv[2]);
try {
  python.runPython(readFileSync(new URL("repack.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message); // Node would print a megabyte of Pyodide's source with it
  process.exit(1);
}
