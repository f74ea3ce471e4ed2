// Files in and out, and the ones that stay on the device: word lists and strategies.

const MOST_MEGABYTES = 6;
const inMemory = new Map();

// A promise of an IndexedDB request's result.
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function fileStore(mode) {
  const opening = indexedDB.open("pegwise", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await resultOf(opening)).transaction("files", mode).objectStore("files");
}

// The key of a text: a hash of it, so that two files of one name are both kept.
function keyOf(text) {
  let [a, b] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = Math.imul(b ^ (a >>> 13), 0x5bd1e995);
  }
  return `#${(a >>> 0).toString(36)}-${(b >>> 0).toString(36)}`;
}

// Keeps a text, and promises its key. Where the browser keeps nothing, the text lasts as long as the page.
export async function keepFile(text, onunkept) {
  const key = keyOf(text);
  inMemory.set(key, text);
  await fileStore("readwrite")
    .then((files) => resultOf(files.put(text, key)))
    .catch(onunkept);
  return key;
}

// A promise of the text that was kept under a key.
export async function readFile(key) {
  const stored = async () => resultOf((await fileStore("readonly")).get(key));
  const text = inMemory.get(key) ?? (await stored().catch(() => null));
  if (text == null) {
    const cause = "This needs a word list or a file that is not on this device. Add it here first.";
    throw Object.assign(new Error(cause), { isFinal: true });
  }
  return text;
}

// A promise of a file's bytes in base64. The engine turns them into text, however they were saved.
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const refuse = (cause) => reject(Object.assign(new Error(cause), { isFinal: true }));
    if (file.size > MOST_MEGABYTES * 1e6) return refuse(`A file may have up to ${MOST_MEGABYTES} MB here.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => refuse(`${file.name} cannot be read.`);
    reader.readAsDataURL(file);
  });
}

// Has the browser save a text as a file.
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
