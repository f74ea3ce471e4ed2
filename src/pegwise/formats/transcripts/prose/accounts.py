"""Accounts for all of a text: each piece is part of a turn, is passed over, or is refused."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pegwise.core.errors import TranscriptError
from pegwise.formats.transcripts import refusals
from pegwise.formats.transcripts.found import FoundTurn, Note, Place, Reading, Refusal
from pegwise.formats.transcripts.guesses import GuessShape, bare_code
from pegwise.formats.transcripts.prose.legends import cautions_on_legends, order_in, other_order
from pegwise.formats.transcripts.prose.notes import (
    notes_on_parts,
    notes_on_passed,
    notes_on_players,
)
from pegwise.formats.transcripts.prose.odd_pegs import word_like_a_peg
from pegwise.formats.transcripts.prose.pairing import ProseTurn, pair_with_replies
from pegwise.formats.transcripts.prose.scanner import Aside, Scan, scan_lines
from pegwise.formats.transcripts.rearranging import in_order_of_play
from pegwise.formats.transcripts.replies.any_feedback import read_reply_among_prose
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import LONE_ZERO

_STRAY_COUNT = Kind.AMOUNT + Kind.ALL
_CASTS_DOUBT = KindPattern("[NOT HEDGE]")  # on the marks of a word, which a count cannot change
_SET_APART = KindPattern("[COLON DASH ARROW] [AMOUNT ALL] [^UNKNOWN]* $")  # as from its guess
_BARE_NUMBERS = KindPattern("[STOP CLOSE]* NUMBER{1,2} [STOP CLOSE]*")
_PROMPTS = KindPattern("[TURN PROMPT]")


def read_among_prose(lines: Sequence[Place], shape: GuessShape, style: Style) -> Reading | Refusal:
    """The turns among the prose. The replies all follow their guesses, or all come before them."""
    scan = scan_lines(lines, shape, style)
    if not scan.guesses:
        return Refusal(refusals.no_turns(scan.gaps[0], shape, style))
    after = _Account(scan, shape, style, is_reply_first=False).reading()
    if isinstance(after, Reading) or any(guess.reply for guess in scan.guesses):
        return after
    before = _Account(scan, shape, style, is_reply_first=True).reading()
    if isinstance(before, Reading):
        return before
    return max(after, before, key=lambda refusal: (refusal.reply_count, refusal.before_fault))


class _Account:
    """Goes through a scanned text, with the replies on one side of their guesses.

    Everywhere, `at` is the place of a guess, or of the gap before it.
    """

    def __init__(self, scan: Scan, shape: GuessShape, style: Style, is_reply_first: bool) -> None:
        self._gaps, self._shape, self._style = scan.gaps, shape, style
        self._is_reply_first, self._reply_shape = is_reply_first, reply_shape(style)
        self._turns = pair_with_replies(scan, style, shape.pegs, is_reply_first=is_reply_first)
        self._faults: dict[int, TranscriptError] = {}  # the first after so many guesses
        self._passed: list[Aside | ProseTurn] = []
        self._notes: list[Note] = []

    def reading(self) -> Reading | Refusal:
        """The turns with notes on the rest, or the refusal for the first fault."""
        turns = self._turns
        for at in range(len(self._gaps)):
            self._account_for_gap(at)
        answered = {bare_code(turn.guess.code) for turn in turns if turn.reply}
        for at, turn in enumerate(turns):
            if not turn.reply:
                self._account_for_no_reply(at, bare_code(turn.guess.code) in answered)
        game = self._one_game()
        if self._faults:
            found, at = [(turn.guess.code, turn.reply) for turn in turns], min(self._faults)
            return Refusal(self._faults[at], found, at, self._style)
        losing = [turn for turn in game if not self._wins(turn)]
        self._notes += cautions_on_legends(self._gaps[0], turns, self._style)
        self._notes += notes_on_players(self._gaps, turns)
        return Reading(
            [FoundTurn(one.guess.place, one.guess.code, one.reply) for one in game if one.reply],
            [*notes_on_passed(self._passed, turns), *notes_on_parts(losing), *self._notes],
        )

    def _refuse(self, at: int, error: TranscriptError) -> None:
        self._faults.setdefault(at, error)

    def _wins(self, turn: ProseTurn) -> bool:
        pegs = self._shape.pegs
        return bool(turn.reply and self._reply_shape.shows_win(turn.reply, self._style, pegs))

    def _account_for_gap(self, at: int) -> None:
        """Pass over or refuse each passage before this guess, up to the first fault."""
        owner = at if self._is_reply_first else at - 1
        turn = self._turns[owner] if 0 <= owner < len(self._turns) else None
        for aside in self._gaps[at]:
            is_a_part = turn and any(aside is part for part in turn.parts)
            if fault := self._fault_beside_a_guess(aside, at):
                return self._refuse(at if aside.leads or aside.starts_line else at - 1, fault)
            if turn and (
                _spoils(aside, turn, self._style) or self._could_complete(aside, at, turn)
            ):
                return self._refuse(owner, refusals.unread(turn, aside, self._shape, self._style))
            if not is_a_part and (fault := self._fault_in(aside, at, turn)):
                return self._refuse(at, fault)
            is_spare = aside.reply_kinds.strip(Kind.DASH) or (aside.starts_line and not aside.leads)
            if aside.passage.has_prose or (is_spare and not is_a_part):
                self._passed.append(aside)
        return None

    def _fault_beside_a_guess(self, aside: Aside, at: int) -> TranscriptError | None:
        """The error, if the passage makes the guess on its line another, or no turn at all."""
        before, after = (
            self._turns[n].guess if 0 <= n < len(self._turns) else None for n in (at - 1, at)
        )
        if after and after.place is aside.place and Kind.EXAMPLE in aside.passage.kinds:
            return refusals.an_example(aside, after)
        word = word_like_a_peg(aside, before, after, self._shape)
        return refusals.odd_peg(aside, word) if word else None

    def _could_complete(self, aside: Aside, at: int, turn: ProseTurn) -> bool:
        """Whether it counts something unknown, beside a reply that lacks a half."""
        if aside.leads or not (aside.passage.counts_something and self._reply_shape.has_halves):
            return False
        if turn.reply and (turn.reply.is_whole or self._wins(turn)):
            return False
        is_next = min(turn.lines) - 1 <= aside.place.number <= max(turn.lines) + 1
        return is_next or 0 < at < len(self._turns)

    def _fault_in(self, aside: Aside, at: int, turn: ProseTurn | None) -> TranscriptError | None:
        """The error, if any, for a passage that is no part of the reply beside it."""
        shape, style, passage = self._shape, self._style, aside.passage
        reply = read_reply_among_prose(passage.reply_tokens, style, shape.pegs)
        own = turn.reply if turn else None
        if aside.is_a_dash:
            return None
        if at == 0 and (order := order_in(aside, self._turns)):
            is_told = style.order == order or style.has_a_total
            return None if is_told else other_order(aside, order)
        if _BARE_NUMBERS.fullmatch(passage.kinds) and not (aside.leads or self._is_reply_first):
            numbers = [token.number for token in passage.reply_tokens]
            if self._counts_turns(numbers, at):
                return None
            if at == 0 and len(numbers) == 1 and all(other.is_plain for other in self._turns):
                return refusals.miscounted(aside, len(self._turns))
        if reply and own and reply.value == own.value and own.notation == "pair" != reply.notation:
            return None  # a program says back what was typed
        if fault := refusals.misshapen_guess(aside, shape, style):
            return fault
        is_inside = 0 < at < len(self._turns) or (at > 0 and not aside.starts_line)
        is_inside = is_inside or bool(turn and _is_within(aside, turn))
        is_a_correction = at > 0 and passage.could_correct
        is_around = passage.is_wordy and not (is_inside or aside.leads or is_a_correction)
        if reply and not reply.is_whole and is_around and not _SET_APART.search(passage.kinds):
            return None  # such as the rules: "a digit in its place scores 1 bull"
        if aside.reply_kinds == Kind.ROW or (reply and reply.doubt is not LONE_ZERO):
            return refusals.no_guess(aside)
        is_half = own and not own.is_whole and turn and not (turn.is_plain or self._wins(turn))
        if turn and is_half and passage.reply_tokens and not aside.leads:
            return refusals.unread(turn, aside, shape, style)  # a question with no answer
        if is_inside and passage.is_like_a_reply:
            return refusals.half_understood(aside)
        is_stray = aside.tells(_STRAY_COUNT) and (is_inside or aside.leads)
        return refusals.half_understood(aside) if is_stray or is_a_correction else None

    def _counts_turns(self, numbers: list[int | None], at: int) -> bool:
        """Whether bare numbers count the turns, as a contest does, or number the next one."""
        count = len(self._turns)
        if at == 0 and numbers in ([count], [count, self._shape.pegs]):
            return True
        return numbers == [at + 1] and at < count and not self._style.is_blacks_only

    def _account_for_no_reply(self, at: int, is_answered_elsewhere: bool) -> None:
        """Refuse a guess with no reply, unless it is an echo, it won, or the log stops there."""
        turn, is_last = self._turns[at], at + 1 == len(self._turns)
        line, code = turn.guess.place.number, turn.guess.code
        after = [] if self._is_reply_first else turn.nearby
        beside = [a for a in after if a.place.number == line and a.passage.has_prose]
        beside += [aside for aside in after[:3] if aside.passage.is_like_a_reply]
        ends_a_list = is_last and not after and all(other.is_plain for other in self._turns[:at])
        if is_answered_elsewhere and not ends_a_list:
            self._passed.append(turn)
        elif any(aside.passage.is_a_win for aside in after[:3]):
            turn.reply = self._reply_shape.win(self._style, self._shape.pegs)
            self._notes.append(f"Line {line}: {code} is taken for the winning guess.")
        elif beside:
            self._refuse(at, refusals.unread(turn, beside[0], self._shape, self._style))
        elif is_last and self._is_a_log():
            self._notes.append(f"Line {line}: {code} has no reply yet, and is left out.")
        else:
            self._refuse(at, refusals.no_reply(self._turns, at, self._shape, self._style))

    def _is_a_log(self) -> bool:
        """Whether a program prompts for each guess, and may be waiting still."""
        notations = {turn.reply.notation for turn in self._turns if turn.reply}
        if self._is_reply_first or not notations or "sentence" in notations:
            return False
        is_prompted = any(a.leads or _PROMPTS.search(a.passage.kinds) for a in self._gaps[-2])
        return is_prompted and not all(turn.is_plain for turn in self._turns[:-1])

    def _labels(self) -> Iterator[int | None]:
        """For each guess that has a reply, the last number given since the one before."""
        label = None
        for turn, gap in zip(self._turns, self._gaps, strict=False):
            labels = (label, *(aside.passage.label for aside in gap), turn.guess.label)
            label = next((one for one in reversed(labels) if one is not None), None)
            yield label if turn.reply else None
            label = None if turn.reply else label

    def _one_game(self) -> list[ProseTurn]:
        """The turns in the order of play, without those that a program prints again."""
        game: list[ProseTurn] = []
        seen, labels, last_label, is_over = set(), list(self._labels()), -1, False
        typed, played = Counter[str](), Counter[str]()
        for at, turn in in_order_of_play(list(enumerate(self._turns)), labels, self._notes):
            guess, code, number = turn.guess, bare_code(turn.guess.code), labels[at]
            starts_anew = at > 0 and any(Kind.NEW_GAME in a.passage.kinds for a in self._gaps[at])
            is_over = is_over or (bool(game) and starts_anew)
            if not turn.reply:
                typed[code] += 1
                continue
            # With no label to tell, a guess is played no more often than the log shows it typed.
            is_told_apart = number is not None or 0 < typed[code] <= played[code]
            if (key := (number, code, turn.reply.value)) in seen and is_told_apart:
                self._passed.append(turn)
                continue
            if is_over:
                self._refuse(at, refusals.second_game(guess))
            elif number is not None and number <= last_label:
                self._refuse(at, refusals.out_of_order(guess, number, last_label))
            seen.add(key)
            played[code] += 1
            game.append(turn)
            last_label = last_label if number is None else number
            is_over = self._wins(turn)
        return game


def _is_within(aside: Aside, turn: ProseTurn) -> bool:
    """Whether the passage stands on or between the turn's lines."""
    return min(turn.lines) <= aside.place.number <= max(turn.lines)


def _spoils(aside: Aside, turn: ProseTurn, style: Style) -> bool:
    """Whether it could be the guess's reply, or could change it, and is not understood."""
    passage = aside.passage
    if not turn.reply and aside.tells(_STRAY_COUNT + Kind.ROW + Kind.MARK):
        return True
    if reply_shape(style).is_a_row and turn.reply and turn.guess.code.isalpha():
        return aside.place.number in turn.lines and bool(_CASTS_DOUBT.search(passage.kinds))
    if _is_within(aside, turn) and passage.is_like_a_reply:
        return True
    runs_on = passage.runs_on and turn.reply and not turn.reply.is_whole
    return aside.place.number in turn.lines and bool(passage.could_modify or runs_on)
