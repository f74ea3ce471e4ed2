// A result as squares, which gives nothing away.
import { kindsIn } from "./pegs.js";
import { tell } from "./status.js";

const SQUARES = { exact: "🟩", right: "🟩", loose: "🟨", near: "🟨", shared: "🟦" };

export function squares(turns, rules) {
  return turns
    .map(([, reply]) =>
      kindsIn(reply, rules)
        .map((kind) => SQUARES[kind] ?? "⬜")
        .join(""),
    )
    .join("\n");
}

// The site's address helps whoever reads it, and that of a server on this computer does not.
export function withAddress(text, view) {
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  return isLocal ? text : `${text}\n${location.origin}${location.pathname}#${view}`;
}

export async function share(text) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    tell("Copied. Paste it anywhere.", 4000);
  } catch (error) {
    if (error.name !== "AbortError") tell(`This browser cannot copy it for you:\n${text}`);
  }
}
