// For the build: node compile.mjs PYODIDE FOLDER. Replaces each .py file below the folder with Pyodide's own bytecode.
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/source", folder);
pyodide.runPython(`
import py_compile
from pathlib import Path

for file in list(Path("/source").rglob("*.py")):
    name, mode = str(file.relative_to("/source")), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(file, file.with_suffix(".pyc"), name, doraise=True, optimize=2, invalidation_mode=mode)
    file.unlink()
`);
