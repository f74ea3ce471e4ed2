// Starts Pyodide with the package in it. The worker uses this, and so does the build.

// `folder` has Pyodide's files, and `archive` promises the bytes of pegwise.zip.
export async function startPython(folder, archive) {
  const { loadPyodide } = await import(`${folder}pyodide.js`);
  const python = await loadPyodide({ indexURL: folder });
  python.unpackArchive(await archive, "zip");
  return python;
}
