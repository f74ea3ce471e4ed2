"""The label of a branch: its reply, as each format writes and reads it.

No other module of this folder looks at the shape of a reply. A label is written only if it reads
back, so a format refuses the replies of a rule that it cannot hold.
"""

import re
from functools import cache, lru_cache

from pegwise.core.codes import Reply, tidy
from pegwise.core.errors import StrategyError
from pegwise.core.feedback import ABSENT, RIGHT, AnyReply, Feedback
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, sample_reply
from pegwise.formats.strategies.plain_text import cannot_hold, restored_number

WIN_WORD = "win"
"""In paths, the reply to the secret. No real reply will do where an anagram earns the same."""

# In paths, a label ends in its turn.
MARKS_AND_TURN = re.compile(r"([GYB-]++)(\d{1,4})", re.IGNORECASE | re.ASCII)
COUNTS_AND_TURN = re.compile(rf"({WIN_WORD}|[\d,?-]++)/(\d{{1,4}})", re.IGNORECASE | re.ASCII)
_TEXT_AND_TURN = re.compile(r"([^/]++)/([0-9]{1,4})")

_PLAIN = re.compile(r'[^\s"#;:{}]+')  # the others are blanks, comments or syntax in some format


@cache
def has_pairs(feedback: Feedback) -> bool:
    """Whether a reply is blacks and whites, and nothing else."""
    return feedback.tells_whites and feedback.full_reply(1) == Reply(1, 0)


def has_rows_of_marks(feedback: Feedback) -> bool:
    """Whether a reply is a mark for each peg, all of them right only for the secret."""
    return feedback.tells == ("marks",) and not feedback.hides_win


@lru_cache(maxsize=1024)
def whole_reply_in(text: str, feedback: Feedback, pegs: int) -> AnyReply | None:
    """The reply in the rule's own text. None if it is none, or has an unknown or negative count."""
    reply = feedback.read(text, pegs)
    counts = [] if reply is None else feedback.counters(reply).values()
    return reply if all(count is not None and count >= 0 for count in counts) else None


def outline_label(reply: AnyReply, rules: Rules) -> str:
    """A label such as 1.2."""
    label = feedback_of(rules).write(reply).replace(",", ".")
    return _require_read_back("outline", label, reply_in_outline(label, rules) == reply)


def reply_in_outline(label: str, rules: Rules) -> AnyReply | None:
    """The reply that has this label, if any."""
    return whole_reply_in(label.replace(".", ","), feedback_of(rules), rules.pegs)


def braces_label(reply: AnyReply, rules: Rules) -> str:
    """A label such as 12."""
    feedback = feedback_of(rules)
    if has_pairs(feedback) and max(feedback.numbers(reply)) > 9:
        raise cannot_hold("braces", "holds replies up to 9")
    label = feedback.write(reply).replace(",", "")
    return _require_read_back("braces", label, reply_in_braces(label, rules) == reply)


def reply_in_braces(label: str, rules: Rules) -> AnyReply | None:
    """The reply that has this label, if any."""
    feedback = feedback_of(rules)
    return whole_reply_in(",".join(label) if has_pairs(feedback) else label, feedback, rules.pegs)


def braces_label_in_words(rules: Rules) -> str:
    """What a label should be, for a message."""
    if has_pairs(feedback_of(rules)):
        return "a reply of two digits"
    return f"a reply like {sample_reply(rules)}"


def paths_label(reply: AnyReply, turn: int, rules: Rules) -> str:
    """A label such as 1,2/3 or BYBBG3. The reply may be WIN_WORD."""
    feedback = feedback_of(rules)
    if has_rows_of_marks(feedback):
        marks = RIGHT * rules.pegs if reply == WIN_WORD else feedback.marks(reply)
        label = f"{marks.replace(ABSENT, 'B')}{turn}"
    else:
        label = f"{WIN_WORD if reply == WIN_WORD else feedback.write(reply)}/{turn}"
    if reply == WIN_WORD:
        return label
    match = match_paths_label(label, rules)
    reads_back = match is not None and feedback.read(paths_text(match), rules.pegs) == reply
    has_stray_comma = "," in label and not has_pairs(feedback)
    return _require_read_back("paths", label, reads_back and not has_stray_comma)


def match_paths_label(word: str, rules: Rules) -> re.Match[str] | None:
    """The reply and the turn, unless the word is a guess: marks with a turn are longer."""
    feedback = feedback_of(rules)
    if has_rows_of_marks(feedback):
        match = MARKS_AND_TURN.fullmatch(word)
        return match if match and len(match[1]) == rules.pegs else None
    has_counts_only = feedback.tells and not feedback.tells_marks
    return (COUNTS_AND_TURN if has_counts_only else _TEXT_AND_TURN).fullmatch(word)


def paths_text(label: re.Match[str]) -> str:
    """The reply of a matched label, in the rule's own text."""
    return label[1].upper().replace("B", ABSENT) if label.re is MARKS_AND_TURN else label[1]


def reply_in_cell(cell: str, rules: Rules) -> AnyReply | None:
    """The reply in a spreadsheet's cell, in any notation. It may have lost its leading zeros."""
    # Slow to import, and most files have no replies.
    from pegwise.formats.transcripts.replies.any_feedback import read_reply
    from pegwise.formats.transcripts.replies.style import Style

    feedback = feedback_of(rules)
    if not has_pairs(feedback):
        cell = restored_number(cell, rules.pegs if feedback.tells_marks else 0)
    elif cell.isdigit():
        cell = cell.zfill(2)
    said = read_reply(" " + tidy(cell), Style().under(feedback.name), rules.pegs)
    return said.under(feedback) if said else None


def _require_read_back(format: str, label: str, reads_back: bool) -> str:
    """The label, if it is plain and reads back as its reply. Else raises StrategyError."""
    if not (reads_back and _PLAIN.fullmatch(label)):
        raise StrategyError(f"The {format} format cannot hold the reply {quoted(label)}. Use json.")
    return label
