import click

from pegwise.cli.options import json_option, rule_options
from pegwise.cli.statuses import DONE
from pegwise.cli.terminal.output import print_json
from pegwise.core.codes import split_code
from pegwise.core.errors import OptionError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.core.scoring import score
from pegwise.core.symbols import MAX_SYMBOLS

_NOTATIONS = {"words": "{} black, {} white", "ab": "{}A{}B", "compact": "{}{}"}


@click.command("score")
@click.argument("secret")
@click.argument("guess")
@click.option(
    "--notation",
    type=click.Choice(tuple(_NOTATIONS)),
    default="words",
    help="Print '1 black, 2 white' (the default), '1A2B' or '12'.",
)
@rule_options
@json_option
def command(secret: str, guess: str, notation: str, choices: RuleChoices, as_json: bool) -> int:
    """Give the reply that GUESS earns against SECRET.

    Any symbols will do, unless options set rules.
    """
    rules = _rules_for(secret, guess, choices)
    reply = score(secret, guess, rules)
    if as_json:
        print_json({"rules": rules, **reply._asdict()})
    elif notation == "compact" and max(reply) > 9:
        raise OptionError("The compact notation holds counts up to 9. Use --notation ab.")
    else:
        print(_NOTATIONS[notation].format(*reply))
    return DONE


def _rules_for(secret: str, guess: str, choices: RuleChoices) -> Rules | None:
    """The options' rules, with whatever they leave open taken from the codes."""
    if choices.game:
        return choices.applied_to(choices.game, letters=secret.isalpha())
    pegs = split_code(secret)
    seen = {symbol.casefold(): symbol for symbol in (*split_code(guess), *pegs)}
    seen.pop((choices.blank or "").casefold(), None)
    if not pegs or not seen or (not choices and len(seen) > MAX_SYMBOLS):
        return None
    symbols = choices.chosen_symbols(letters="".join(pegs).isalpha()) or sorted(seen.values())
    length = 1 if secret.casefold() in map(str.casefold, symbols) else len(pegs)
    return choices.applied_to(Rules(length, symbols), letters="".join(pegs).isalpha())
