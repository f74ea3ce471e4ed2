import click

from pegwise.audit.verifier import verify
from pegwise.cli.options import before_option, json_option, rule_options, shipped_option
from pegwise.cli.statuses import DONE, NO
from pegwise.cli.strategy_inputs import strategy_from
from pegwise.cli.terminal.output import (
    length_fields,
    print_fields,
    print_histogram,
    print_json,
    styled,
)
from pegwise.cli.terminal.progress import busy
from pegwise.core.rule_choices import RuleChoices


@click.command("verify")
@click.argument("strategy")
@rule_options
@before_option
@shipped_option
@json_option
def command(
    strategy: str, choices: RuleChoices, after: str | None, objective: str | None, as_json: bool
) -> int:
    """Replay a strategy against every secret.

    STRATEGY is a file, - for standard input, or a preset's name for its shipped strategy. A file
    may be in json, outline, braces, knuth or paths. All but json need the rules as options.
    """
    loaded = strategy_from(strategy, choices, after, objective)
    with busy("Replaying"):
        result = verify(loaded)
    if as_json:
        print_json(result)
    elif result.valid:
        verdict = styled("Valid", "green") + ": it finds every secret"
        print_fields({"Rules": result.rules, **length_fields(result.histogram), "Result": verdict})
        print_histogram(result.histogram)
    else:
        failure = f"it fails on the secret {result.secret}" if result.secret else "it has no game"
        verdict = f"{styled('Not valid', 'red')}: {failure}"
        print_fields({"Rules": result.rules, "Result": verdict, "Reason": result.reason})
    return DONE if result.valid else NO
