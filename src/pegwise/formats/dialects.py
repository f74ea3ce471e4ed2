"""The words that the players of a game use."""

from functools import lru_cache
from typing import NamedTuple

from pegwise.core.colors import are_colors
from pegwise.core.errors import counted
from pegwise.core.feedback import BLACK_WHITE, TOTAL, AnyReply
from pegwise.core.rules import Rules, feedback_of


class Dialect(NamedTuple):
    symbol: str
    code: str
    exact: str
    near: str
    turn: str = "turn"


@lru_cache(maxsize=64)
def dialect_of(rules: Rules) -> Dialect:
    joined = "".join(rules.symbols)
    if are_colors(rules.symbols):
        symbol = "colour"
    elif len(joined) > len(rules.symbols):
        symbol = "number" if joined.isdigit() else "symbol"
    else:
        symbol = "digit" if joined.isdigit() else "letter" if joined.isalpha() else "symbol"
    if symbol == "digit" and rules.repeats == "none" and len(joined) >= 9:
        is_baseball = rules.pegs == 3 and "0" not in joined
        return Dialect(symbol, "code", *(("strike", "ball") if is_baseball else ("bull", "cow")))
    # So few symbols are a board's colours. There "no black" would be unclear if black is one too.
    is_board = len(rules.symbols) <= 8 and not rules.secrets
    if is_board and not {"black", "white"} & set(map(str.casefold, rules.symbols)):
        return Dialect(symbol, "code", "black", "white")
    code = "word" if symbol == "letter" and rules.secrets else "code"
    return Dialect(symbol, code, f"well-placed {symbol}", f"misplaced {symbol}")


def reply_in_words(rules: Rules, reply: AnyReply) -> str:
    """As the steps will speak of it."""
    feedback, words = feedback_of(rules), dialect_of(rules)
    if feedback is TOTAL:
        return counted(reply, f"right {words.symbol}")
    if not feedback.of_pair:
        return feedback.write(reply)
    pair = feedback.pair(reply)
    if pair == (0, 0):
        return "nothing right"
    counts = zip(pair, (words.exact, words.near), strict=True)
    named = [
        counted(count, noun) for count, noun in counts if count or (count == 0 and None in pair)
    ]
    unknown = f", {words.near}s unknown" * (feedback is BLACK_WHITE and None in pair)
    return ", ".join(named) + unknown


def key_of(rules: Rules) -> str:
    """What the steps mean by their words."""
    feedback, words = feedback_of(rules), dialect_of(rules)
    if not feedback.of_pair:
        return ""
    sentences = [f"A {words.exact} is correct and well placed."] * (" " not in words.exact)
    if feedback is BLACK_WHITE:
        sentences += [f"A {words.near} is correct but wrongly placed."] * len(sentences)
        sentences.append(f"A right {words.symbol} is correct, whether it is well placed or not.")
    return " ".join(sentences)
