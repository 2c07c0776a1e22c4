// node compile.mjs PYODIDE FOLDER LEVEL: replaces each .py file with the .pyc of Pyodide's Python.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder, level] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/sources", folder);
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in sorted(Path("/sources").rglob("*.py")):
    name, always = str(path.relative_to("/sources")), PycInvalidationMode.UNCHECKED_HASH
    compile(path, path.with_suffix(".pyc"), name, True, ${Number(level)}, always)
    path.unlink()
`);
