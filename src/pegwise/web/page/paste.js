// Reading a pasted game. What was understood is shown before it is used.
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { each, h, redraw } from "./dom.js";
import { lookUp } from "./engine.js";
import { withListsPutAway } from "./games.js";
import { codeView } from "./pegs.js";
import { replyBeside } from "./replies.js";
import { whenKnown } from "./status.js";
import { input, primary, quiet } from "./widgets.js";
import { counted } from "./words.js";

const EXAMPLE = "1122 0 1\n1344: 1 black, 2 white";
let text = ""; // until it is used, so that closing the dialog loses nothing

// Opens the dialog. `onturns` gets the turns that were read, and choices, if the text suggests other rules.
export function openPaste(game, hasRows, onturns) {
  const preview = ({ game: other, turns, notes }) => {
    const { rules } = other ?? game;
    const told = (reply) =>
      reply == null ? h("small", {}, "reply to be entered") : replyBeside(reply, rules);
    const warning = [`${rules.summary}.`, hasRows && " It will take the place of your turns."];
    return [
      other && h("p", {}, h("strong", {}, "This looks like another game: "), warning),
      each("ol.stack", turns, ([guess, reply]) =>
        h("li.line", {}, codeView(guess, rules, reply), told(reply)),
      ),
      notes.length > 0 && quiet(notes.join(" ")),
    ];
  };
  openDialog(() => {
    const read = text.trim() ? lookUp("read", { rules: game.choices, text }) : null;
    const found = read?.value?.turns.length ? read.value : null;
    const use = async () => {
      if (!found) return;
      text = "";
      closeDialog();
      onturns(found.turns, found.game && (await withListsPutAway(found.game.choices)));
      redraw();
    };
    const ontext = (typed) => {
      text = typed;
    };
    const label = found?.game
      ? "Use these rules and turns"
      : `Add ${found ? counted(found.turns.length, "turn") : "turns"}`;
    const properties = { rows: 5, placeholder: EXAMPLE, autofocus: matchMedia("(pointer: fine)").matches };
    const box = input("A puzzle, a post or a list of turns", text, ontext, properties, "textarea");
    const submit = primary(label, use, { "aria-disabled": !found });
    return dialog("Paste a game", [box, read && whenKnown(read, preview)], [submit]);
  });
}
