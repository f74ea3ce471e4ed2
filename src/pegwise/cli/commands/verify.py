"""`pegwise verify`: a strategy or a certificate, checked."""

from pathlib import Path

import click

from pegwise.audit.theorem import ProofError
from pegwise.audit.verifier import Verification
from pegwise.cli.inputs import transcript_text
from pegwise.cli.options import json_option
from pegwise.cli.statuses import DONE, NO
from pegwise.cli.strategy_inputs import StoredOptions, check_agrees, stored_options, strategy_from
from pegwise.cli.terminal import figures
from pegwise.cli.terminal.output import print_json, print_notes, styled
from pegwise.cli.terminal.progress import busy
from pegwise.core.cures import Cure
from pegwise.core.errors import FileError, OptionError
from pegwise.formats.certificates import read_theorem
from pegwise.formats.files import name_of
from pegwise.formats.transcripts.earlier_turns import as_transcript
from pegwise.records.transcript import Transcript
from pegwise.verification import verify


@click.command("verify")
@click.argument("strategy", required=False)
@click.option(
    "--certificate",
    metavar="FILE",
    help="Check the proof that solve saved there. STRATEGY may then be left out.",
)
@stored_options
@json_option
def command(
    strategy: str | None, certificate: str | None, stored: StoredOptions, as_json: bool
) -> int:
    """Replay a strategy against every secret, and check a proof that none is better.

    STRATEGY is a file, - for standard input, or a preset's name for its shipped strategy. A file
    may be in json, outline, braces, knuth, paths or csv. All but json need the rules as options.
    """
    loaded, game = None, _certified_game(certificate) if certificate else None
    if strategy is not None:
        try:
            loaded = strategy_from(strategy, stored, game)
        except FileError:
            if _certified_game(strategy):
                cure = Cure("Give it after {}.", "certificate")
                raise OptionError(f"{name_of(strategy)} is a certificate.", cure) from None
            raise
    elif certificate is None:
        raise click.UsageError("Missing argument 'STRATEGY', or option '--certificate'.")
    elif stored.objective:
        raise OptionError("--objective picks among shipped strategies. A certificate has its own.")
    elif game:
        check_agrees(game, stored.choices, name_of(certificate))
        after = stored.after
        if after is not None and as_transcript(transcript_text(after), game.rules) != game:
            raise OptionError(f"{name_of(certificate)} starts after other turns than those given.")
    done: dict[str, float] = {}
    text = "Replaying" if certificate is None else "Checking the certificate"
    with busy(text, lambda: done.get("share")):
        result = verify(loaded, certificate=certificate, progress=lambda x: done.update(share=x))
    if as_json:
        print_json(result)
    else:
        _print_verification(result, has_strategy=bool(loaded))
        print_notes(result.notes)
    return DONE if result.valid else NO


def _certified_game(path: str) -> Transcript | None:
    """The game that a certificate is about. None if the file is no readable certificate."""
    try:
        return read_theorem(path).game if Path(path).is_file() else None
    except (FileError, ProofError):  # the reader that was asked for it says what is wrong
        return None


def _print_verification(result: Verification, has_strategy: bool) -> None:
    fields: dict[str, object] = {"Rules": result.rules}
    if result.histogram:
        average = result.average if result.rules.weights else None
        fields |= figures.totals_of(
            result.histogram,
            result.cost,
            result.win_rate,
            weighted_average=average,
            lost=result.lost,
        )
    if result.theorem:
        fields["Certified"] = result.theorem
    fields["Result"] = _verdict(result, has_strategy)
    if result.reason:
        fields["Reason"] = result.reason
    figures.print_fields(fields, wrap=bool(result.terms or result.reason))
    if result.valid and result.histogram:
        figures.print_histogram(result.histogram)


def _verdict(result: Verification, has_strategy: bool) -> str:
    """What was shown of the strategy, of the proof, or of both."""
    if result.optimal:
        terms = result.terms or {}
        is_limited = any(terms[key] for key in ("first", "consistent", "max_guesses"))
        has_own_terms = is_limited or terms["objective"] in ("prices", "duel") or result.notes
        verdict = "Optimal on those terms" if has_own_terms else "Optimal"
        return f"{styled(verdict, 'green')}: it finds every secret, and meets that bound"
    if result.theorem and has_strategy:
        return styled("Not shown optimal", "yellow") + ": it is valid, but misses that bound"
    if result.valid:
        what = "it finds every secret" if has_strategy else "the proof holds"
        if result.lost:
            what += ", though some only past the limit"
        return f"{styled('Valid', 'green')}: {what}"
    if result.histogram or not has_strategy:
        but = ", though the strategy finds every secret" if has_strategy else ""
        return styled("Not proved", "red") + but
    failure = f"it fails on the secret {result.secret}" if result.secret else "it has no game"
    return f"{styled('Not valid', 'red')}: {failure}"
