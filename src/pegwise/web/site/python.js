// Starts Pyodide with the package in it. The worker uses this, and so does the build.

// A promise of Pyodide. `address` is that of Pyodide's module, and `archive` promises the bytes of
// pegwise.zip.
export async function startPython(address, archive) {
  const { loadPyodide } = await import(address);
  const python = await loadPyodide({ indexURL: address.replace(/[^/]*$/, "") });
  python.unpackArchive(await archive, "zip");
  return python;
}
