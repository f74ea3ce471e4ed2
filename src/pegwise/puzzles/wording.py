"""A puzzle's task and its clues, in the familiar sentences."""

from pegwise.core.errors import joined
from pegwise.core.feedback import BLACK, BLACK_WHITE, POSITIONS, TOTAL, AnyReply
from pegwise.core.rules import Rules, feedback_of
from pegwise.core.symbols import abbreviated
from pegwise.deduction.english import so_many, verb
from pegwise.formats.dialects import dialect_of
from pegwise.formats.transcripts.replies.wording import write_sentence
from pegwise.puzzles.making import PuzzleTurn

_MOST_LISTED = 60


def task_of(rules: Rules, *, with_marks: bool = True) -> str:
    """`with_marks` explains marks that are written as letters."""
    words, feedback = dialect_of(rules), feedback_of(rules)
    noun, code = words.symbol, words.code
    symbols = abbreviated(rules.symbols).replace(" ", ", ")
    sentences = [f"Find the {code} of {so_many(rules.pegs, noun)}, from {symbols}."]
    if rules.secrets and len(rules.secrets) <= _MOST_LISTED:
        sentences.append(f"It is {joined(rules.secrets, 'or')}.")
    elif rules.secrets:
        sentences.append(f"It is one of {len(rules.secrets):,} listed {code}s.")
    elif rules.pegs > 1:
        sentences.append(f"A {noun} may {'not ' * (rules.repeats != 'any')}be used more than once.")
    if rules.leading_zero != "any" and "0" in rules.symbols:
        sentences.append("It does not start with 0.")
    if feedback is POSITIONS:
        sentences += with_marks * [
            f"Each {noun} of a clue has a mark. G (green): it is in the right place. Y (yellow): "
            f"it is in the {code}, but elsewhere. A dash: the {code} has none of it, or no more."
        ]
    elif feedback is not BLACK and rules.repeats == "any" and rules.pegs > 1:
        sentences.append(f"Each {noun} of the {code} counts once at most in a clue.")
    return " ".join(sentences)


def clue_in_words(turn: PuzzleTurn, rules: Rules) -> str:
    feedback, noun = feedback_of(rules), dialect_of(rules).symbol
    reply: AnyReply = feedback.read(turn.reply, rules.pegs)
    if feedback is BLACK_WHITE:
        return write_sentence(reply[0], reply[1], noun)
    if feedback is BLACK:
        return f"{so_many(reply, noun)} {verb(reply or 1)} well placed".capitalize()
    if feedback is TOTAL:
        return f"{so_many(reply, noun)} in common".capitalize()
    return turn.reply
