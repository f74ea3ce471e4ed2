"""Rules as JSON, in the files that users store."""

from pegwise.core.results import basic_rules
from pegwise.core.rules import Rules, is_standard

LATEST_VERSION = 2


def stored_version(rules: Rules) -> int:
    """The least that can hold the rules, so that older releases read all that they can."""
    return 1 if is_standard(rules) else 2


def stored_rules(rules: Rules) -> dict[str, object]:
    added = {"feedback": rules.feedback, "secrets": rules.secrets, "guesses": rules.guesses}
    return basic_rules(rules) | (added if stored_version(rules) > 1 else {})
