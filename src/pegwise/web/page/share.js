// Sharing a result, by the device's own dialog or by the clipboard.
import { tell } from "./status.js";

// The text with the site's address under it. That of a server on this computer would help no reader.
export function withAddress(text, view) {
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  return isLocal ? text : `${text}\n${location.origin}${location.pathname}#${view}`;
}

// Offers the text to other apps on a touch screen, or else copies it.
export async function share(text) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    tell("Copied. Paste it anywhere.", 4000);
  } catch (error) {
    if (error.name !== "AbortError") tell(`This browser cannot copy it for you:\n${text}`);
  }
}
