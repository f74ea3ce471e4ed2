// Starts the built engine under Node. It prints the catalog, and the modules that were loaded.
// Usage: node first_run.js PYODIDE_MJS PEGWISE_ZIP
import { readFileSync } from "node:fs";
import { startPython } from "../../src/pegwise/web/site/python.js";

// Node would print the failing line, which is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [pyodide, archive] = process.argv.slice(2);
const python = await startPython(pyodide, new Uint8Array(readFileSync(archive)));
console.log(
  python.runPython(`
import importlib, json, sys
import charset_normalizer
from pegwise.app.games import catalog
from pegwise.app.requests import HOMES
from pegwise.formats.page_json import to_page_json

for home in HOMES.values():
    importlib.import_module(f"pegwise.app.{home}")
files = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
json.dumps([to_page_json(catalog()), sorted(f.split(".zip/")[1] for f in files if ".zip/" in f)])
`),
);
