"""The words that the players of a game use."""

from functools import lru_cache
from typing import NamedTuple

from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted
from pegwise.core.rules import Rules, feedback_of
from pegwise.drawing.colors import are_colors


class Dialect(NamedTuple):
    """The nouns for a symbol, a code, a black (`exact`), a white (`near`) and a turn."""

    symbol: str
    code: str
    exact: str
    near: str
    turn: str = "turn"


@lru_cache(maxsize=64)
def dialect_of(rules: Rules) -> Dialect:
    """The words that people who play by these rules would use."""
    joined = "".join(rules.symbols)
    if are_colors(rules.symbols):
        symbol = "colour"
    elif len(joined) > len(rules.symbols):
        symbol = "number" if joined.isdigit() else "symbol"
    elif joined.isdigit():
        symbol = "digit"
    else:
        symbol = "letter" if joined.isalpha() else "symbol"
    has_jargon = bool(feedback_of(rules).tells)  # nobody calls a reply of another shape black
    if has_jargon and symbol == "digit" and rules.repeats == "none" and len(joined) >= 9:
        if rules.pegs == 3 and "0" not in joined:
            return Dialect(symbol, "code", "strike", "ball")
        return Dialect(symbol, "code", "bull", "cow")
    # So few symbols are a board's colours. There "no black" would be unclear if black is one too.
    is_board = has_jargon and len(rules.symbols) <= 8 and not rules.secrets
    if is_board and not {"black", "white"} & set(map(str.casefold, rules.symbols)):
        return Dialect(symbol, "code", "black", "white")
    code = "word" if symbol == "letter" and rules.secrets else "code"
    return Dialect(symbol, code, f"well-placed {symbol}", f"misplaced {symbol}")


def reply_in_dialect(rules: Rules, reply: AnyReply) -> str:
    """The reply as the steps will speak of it, such as "1 bull, 2 cows"."""
    feedback, words = feedback_of(rules), dialect_of(rules)
    if feedback.tells_marks or not (counters := feedback.counters(reply)):
        return feedback.write(reply)
    nouns = {"black": words.exact, "white": words.near, "shared": f"right {words.symbol}"}
    known = {nouns[told]: count for told, count in counters.items() if count is not None}
    unknown = [f"{nouns[told]}s unknown" for told, count in counters.items() if count is None]
    # A zero goes without saying beside another count.
    named = [counted(count, noun) for noun, count in known.items() if count or len(known) == 1]
    return ", ".join(named + unknown) or "nothing right"


def glossary_of(rules: Rules) -> str:
    """The sentences that say what the steps mean by their words."""
    feedback, words = feedback_of(rules), dialect_of(rules)
    sentences = []
    is_jargon = " " not in words.exact  # unlike "well-placed digit"
    if feedback.tells_blacks and is_jargon:
        sentences.append(f"A {words.exact} is correct and well placed.")
    if feedback.tells_whites:
        if is_jargon:
            sentences.append(f"A {words.near} is correct but wrongly placed.")
        sentences.append(f"A right {words.symbol} is correct, whether it is well placed or not.")
    return " ".join(sentences)
