"""Accounts for all of a text: each piece is part of a turn, is passed over, or is refused."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pegwise.core.errors import TranscriptError
from pegwise.formats.transcripts import refusals
from pegwise.formats.transcripts.entries import Entry, Note, Place, Reading, refusal
from pegwise.formats.transcripts.guesses import Shape, bare
from pegwise.formats.transcripts.layouts import in_order_of_play
from pegwise.formats.transcripts.prose.legends import on_legends, order_in, other_order
from pegwise.formats.transcripts.prose.notes import on_joined, on_passed, on_players
from pegwise.formats.transcripts.prose.odd_pegs import odd_peg
from pegwise.formats.transcripts.prose.pairing import Pair, paired
from pegwise.formats.transcripts.prose.scanner import Aside, Scan, scanned
from pegwise.formats.transcripts.replies.any_feedback import answer_to, shows_win, winning
from pegwise.formats.transcripts.replies.said import LONE_ZERO
from pegwise.formats.transcripts.replies.style import Style

_COUNTS, _MARKS = "n0*", "mKWb"  # kinds of token
_DOUBT = re.compile("[!h]")  # "not" or "maybe". A count cannot change the marks of a word.
_SET_APART = re.compile("[:_>][n0*][^u]*$")  # as a reply is from its guess


def read_among_prose(lines: Sequence[Place], shape: Shape, style: Style) -> Reading:
    """The replies all follow their guesses, or all come before them."""
    scan, errors = scanned(lines, shape, style), []
    if not scan.guesses:
        raise refusals.no_turns(scan.gaps[0], shape, style)
    for is_reply_first in [False] if any(guess.said for guess in scan.guesses) else [False, True]:
        try:
            return _Account(scan, shape, style, is_reply_first).reading()
        except TranscriptError as error:
            errors.append(error)
    raise max(errors, key=lambda error: (refusals.progress(error).understood, error._understood))


class _Account:
    def __init__(self, scan: Scan, shape: Shape, style: Style, is_reply_first: bool) -> None:
        self._gaps, self._shape, self._style = scan.gaps, shape, style
        self._is_reply_first = is_reply_first
        self._pairs = paired(scan, style, shape.pegs, is_reply_first=is_reply_first)
        self._faults: dict[int, TranscriptError] = {}  # the first after so many guesses
        self._passed: list[Aside | Pair] = []
        self._notes: list[Note] = []

    def reading(self) -> Reading:
        pairs = self._pairs
        for at in range(len(self._gaps)):
            self._go_through(at)
        answered = {bare(pair.guess.code) for pair in pairs if pair.said}
        for at, pair in enumerate(pairs):
            if not pair.said:
                self._excuse(at, bare(pair.guess.code) in answered)
        turns = self._one_game()
        if self._faults:
            found, at = [(pair.guess.code, pair.said) for pair in pairs], min(self._faults)
            raise refusal(self._faults[at], found, self._style, at)
        losing = [pair for pair in turns if not self._wins(pair)]
        self._notes += on_legends(self._gaps[0], pairs, self._style)
        self._notes += on_players(self._gaps, pairs)
        return Reading(
            [Entry(pair.guess.place, pair.guess.code, pair.said) for pair in turns if pair.said],
            [*on_passed(self._passed, pairs), *on_joined(losing), *self._notes],
        )

    def _refuse(self, at: int, error: TranscriptError) -> None:
        self._faults.setdefault(at, error)

    def _wins(self, pair: Pair) -> bool:
        return bool(pair.said and shows_win(pair.said, self._style, self._shape.pegs))

    def _go_through(self, at: int) -> None:
        """The passages before this guess, up to the first fault."""
        owner = at if self._is_reply_first else at - 1
        pair = self._pairs[owner] if 0 <= owner < len(self._pairs) else None
        for aside in self._gaps[at]:
            is_a_part = pair and any(aside is part for part in pair.parts)
            if fault := self._fault_beside_a_guess(aside, at):
                return self._refuse(at - (not aside.leads and not aside.starts_line), fault)
            if pair and (
                _spoils(aside, pair, self._style) or self._could_complete(aside, at, pair)
            ):
                return self._refuse(owner, refusals.unread(pair, aside, self._shape, self._style))
            if not is_a_part and (fault := self._fault_in(aside, at, pair)):
                return self._refuse(at, fault)
            is_spare = aside.reply_kinds.strip("_") or (aside.starts_line and not aside.leads)
            if aside.passage.has_prose or (is_spare and not is_a_part):
                self._passed.append(aside)
        return None

    def _fault_beside_a_guess(self, aside: Aside, at: int) -> TranscriptError | None:
        """Whether it makes the guess on its line another, or no turn at all."""
        before, after = (
            self._pairs[n].guess if 0 <= n < len(self._pairs) else None for n in (at - 1, at)
        )
        if after and after.place is aside.place and "E" in aside.passage.kinds:
            return refusals.an_example(aside, after)
        word = odd_peg(aside, before, after, self._shape)
        return refusals.odd_peg(aside, word) if word else None

    def _could_complete(self, aside: Aside, at: int, pair: Pair) -> bool:
        """Whether it counts something unknown, beside a reply that lacks a half."""
        if (
            not aside.passage.counts_something
            or aside.leads
            or not self._style.feedback.tells_blacks
        ):
            return False
        if pair.said and (pair.said.is_whole or self._wins(pair)):
            return False
        is_next = min(pair.lines) - 1 <= aside.place.number <= max(pair.lines) + 1
        return is_next or 0 < at < len(self._pairs)

    def _fault_in(self, aside: Aside, at: int, pair: Pair | None) -> TranscriptError | None:
        """For a passage that is no part of the reply beside it."""
        shape, style, passage = self._shape, self._style, aside.passage
        said, own = answer_to(passage.reply, style, shape.pegs), pair.said if pair else None
        if aside.is_a_dash:
            return None
        if at == 0 and (order := order_in(aside, self._pairs)):
            is_told = style.order in (order, "black-total", "total-black")
            return None if is_told else other_order(aside, order)
        if passage.kinds.strip(".)") in ("n", "nn") and not (aside.leads or self._is_reply_first):
            numbers = [token.number for token in passage.reply]
            if self._counts_turns(numbers, at):
                return None
            if at == 0 and len(numbers) == 1 and all(other.is_plain for other in self._pairs):
                return refusals.miscounted(aside, len(self._pairs))
        if said and own and said.reply == own.reply and own.notation == "pair" != said.notation:
            return None  # a program says back what was typed
        if fault := refusals.misshapen_guess(aside, shape, style):
            return fault
        is_inside = 0 < at < len(self._pairs) or (at > 0 and not aside.starts_line)
        is_inside = is_inside or bool(pair and _is_within(aside, pair))
        is_a_correction = at > 0 and passage.could_correct
        is_around = passage.is_wordy and not (is_inside or aside.leads or is_a_correction)
        if said and not said.is_whole and is_around and not _SET_APART.search(passage.kinds):
            return None  # such as the rules: "a digit in its place scores 1 bull"
        if aside.reply_kinds == "m" or (said and said.doubt is not LONE_ZERO):
            return refusals.no_guess(aside)
        is_half = own and not own.is_whole and pair and not (pair.is_plain or self._wins(pair))
        if pair and is_half and passage.reply and not aside.leads:
            return refusals.unread(pair, aside, shape, style)  # a question with no answer
        if is_inside and passage.is_like_a_reply:
            return refusals.half_understood(aside)
        is_stray = aside.tells(_COUNTS) and (is_inside or aside.leads)
        return refusals.half_understood(aside) if is_stray or is_a_correction else None

    def _counts_turns(self, numbers: list[int | None], at: int) -> bool:
        """A contest gives the number of turns first, and a list may number each on its own line."""
        count = len(self._pairs)
        if at == 0 and numbers in ([count], [count, self._shape.pegs]):
            return True
        return numbers == [at + 1] and at < count and self._style.order != "black"

    def _excuse(self, at: int, is_answered_elsewhere: bool) -> None:
        """A guess may lack a reply if it is an echo, if it won, or if the log stops there."""
        pair, is_last = self._pairs[at], at + 1 == len(self._pairs)
        line, code = pair.guess.place.number, pair.guess.code
        after = [] if self._is_reply_first else pair.nearby
        beside = [a for a in after if a.place.number == line and a.passage.has_prose]
        beside += [aside for aside in after[:3] if aside.passage.is_like_a_reply]
        ends_a_list = is_last and not after and all(other.is_plain for other in self._pairs[:at])
        if is_answered_elsewhere and not ends_a_list:
            self._passed.append(pair)
        elif any(aside.passage.is_a_win for aside in after[:3]):
            pair.said = winning(self._style, self._shape.pegs)
            self._notes.append(f"Line {line}: {code} is taken for the winning guess.")
        elif beside:
            self._refuse(at, refusals.unread(pair, beside[0], self._shape, self._style))
        elif is_last and self._is_a_log():
            self._notes.append(f"Line {line}: {code} has no reply yet, and is left out.")
        else:
            self._refuse(at, refusals.no_reply(self._pairs, at, self._shape, self._style))

    def _is_a_log(self) -> bool:
        """A program prompts for each guess, and may be waiting still."""
        notations = {pair.said.notation for pair in self._pairs if pair.said}
        if self._is_reply_first or not notations or "sentence" in notations:
            return False
        is_prompted = any(a.leads or set(a.passage.kinds) & set("LP") for a in self._gaps[-2])
        return is_prompted and not all(pair.is_plain for pair in self._pairs[:-1])

    def _labels(self) -> Iterator[int | None]:
        """For each guess that has a reply, the last number given since the one before."""
        label = None
        for pair, gap in zip(self._pairs, self._gaps, strict=False):
            labels = (label, *(aside.passage.label for aside in gap), pair.guess.label)
            label = next((one for one in reversed(labels) if one is not None), None)
            yield label if pair.said else None
            label = None if pair.said else label

    def _one_game(self) -> list[Pair]:
        """The turns in the order of play, without those that a program prints again."""
        turns: list[Pair] = []
        seen, labels, last_label, is_over = set(), list(self._labels()), -1, False
        typed, played = Counter[str](), Counter[str]()
        for at, pair in in_order_of_play(list(enumerate(self._pairs)), labels, self._notes):
            guess, code, number = pair.guess, bare(pair.guess.code), labels[at]
            starts_anew = at > 0 and any("G" in aside.passage.kinds for aside in self._gaps[at])
            is_over = is_over or (bool(turns) and starts_anew)
            if not pair.said:
                typed[code] += 1
                continue
            # With no label to tell, a guess is played no more often than the log shows it typed.
            is_told_apart = number is not None or 0 < typed[code] <= played[code]
            if (key := (number, code, pair.said.reply)) in seen and is_told_apart:
                self._passed.append(pair)
                continue
            if is_over:
                self._refuse(at, refusals.second_game(guess))
            elif number is not None and number <= last_label:
                self._refuse(at, refusals.out_of_order(guess, number, last_label))
            seen.add(key)
            played[code] += 1
            turns.append(pair)
            last_label, is_over = last_label if number is None else number, self._wins(pair)
        return turns


def _is_within(aside: Aside, pair: Pair) -> bool:
    return min(pair.lines) <= aside.place.number <= max(pair.lines)


def _spoils(aside: Aside, pair: Pair, style: Style) -> bool:
    """Whether it could be the guess's reply, or could change it, and is not understood."""
    passage = aside.passage
    if not pair.said and aside.tells(_COUNTS + _MARKS):
        return True
    if style.feedback.tells_marks and pair.said and pair.guess.code.isalpha():
        return aside.place.number in pair.lines and bool(_DOUBT.search(passage.kinds))
    if _is_within(aside, pair) and passage.is_like_a_reply:
        return True
    runs_on = passage.runs_on and pair.said and not pair.said.is_whole
    return aside.place.number in pair.lines and bool(passage.could_modify or runs_on)
