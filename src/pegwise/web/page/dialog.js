// The one dialog that may be open over a view.
import { h } from "./dom.js";
import { iconButton } from "./widgets.js";

let drawOpen = null;

// Opens a dialog. `draw` is called for each drawing of the page, until the dialog is closed.
export function openDialog(draw) {
  drawOpen = draw;
}

// Closes the dialog, if one is open.
export function closeDialog() {
  drawOpen = null;
}

// The open dialog, if there is one.
export function dialogView() {
  return drawOpen?.();
}

// A dialog with a title, contents that scroll, and buttons at its foot.
export function dialog(title, contents, actions = [], onclose = closeDialog) {
  const hook = (element) => element.open || element.showModal();
  const onclick = ({ target, currentTarget }) => target === currentTarget && onclose();
  const oncancel = (event) => {
    event.preventDefault();
    onclose();
  };
  return h(
    "dialog",
    { key: title, "aria-label": title, tabindex: -1, hook, oncancel, onclose, onclick },
    h(".bar", {}, h("h2", {}, title), iconButton("close", "Close", onclose)),
    h(".stack.scroll", { tabindex: 0 }, contents),
    actions.length > 0 && h(".actions", {}, actions),
  );
}
