"""The reply that a guess earns."""

from typing import overload

from pegwise.core.codes import CodeLike, Reply, split_code
from pegwise.core.errors import CodeError, LimitError
from pegwise.core.feedback import AnyReply
from pegwise.core.feedback_rules import BLACK_WHITE
from pegwise.core.grammar import counted
from pegwise.core.other_words import every_word
from pegwise.core.quoting import quoted
from pegwise.core.rules import MAX_PEGS, Rules, feedback_of, read_legal, require_rules, spelling


@overload
def score(secret: CodeLike, guess: CodeLike, rules: None = None) -> Reply: ...
@overload
def score(secret: CodeLike, guess: CodeLike, rules: Rules) -> AnyReply: ...
def score(secret: CodeLike, guess: CodeLike, rules: Rules | None = None) -> AnyReply:
    """The reply to a guess. Without rules, any symbols will do.

    With rules, the secret must obey them, though it may be any listed word, and the guess must
    have their length and symbols.

    The reply is a Reply; but a number under the feedback "black" or "total", and marks such as
    "GY-Y" under "positions".
    """
    if rules is not None:
        require_rules(rules)
        return feedback_of(rules).score(
            read_legal(rules, secret, "secret", every_word(rules)), spelling(rules).read(guess)
        )
    hidden, played = ([symbol.casefold() for symbol in split_code(c)] for c in (secret, guess))
    if not hidden or not played:
        raise CodeError(f"The {'guess' if hidden else 'secret'} is empty.")
    if max(len(hidden), len(played)) > MAX_PEGS:
        raise LimitError(f"The limit is {MAX_PEGS:,} pegs. Score shorter codes.")
    if len(hidden) != len(played):
        raise CodeError(
            f"The guess {quoted(guess)} has {counted(len(played), 'peg')}, and the secret "
            f"{quoted(secret)} has {len(hidden)}."
        )
    return BLACK_WHITE.score(hidden, played)
