"""Rules as JSON: in answers, and in the files that users store."""

from pegwise.core.rules import Rules, is_standard

LATEST_VERSION = 2


def stored_version(rules: Rules) -> int:
    """The least that can hold the rules, so that older releases read all that they can."""
    return 1 if is_standard(rules) else 2


def stored_rules(rules: Rules) -> dict[str, object]:
    added = {"feedback": rules.feedback, "secrets": rules.secrets, "guesses": rules.guesses}
    return _version_1(rules) | (added if stored_version(rules) > 1 else {})


def reported_rules(rules: Rules) -> dict[str, object]:
    """A list is given by its size."""
    return _version_1(rules) | {
        "feedback": rules.feedback,
        "secrets": rules.secrets and len(rules.secrets),
        "guesses": rules.guesses and len(rules.guesses),
    }


def _version_1(rules: Rules) -> dict[str, object]:
    return {
        "pegs": rules.pegs,
        "symbols": list(rules.symbols),
        "repeats": rules.repeats,
        "leading_zero": rules.leading_zero,
        "blank": rules.blank,
    }
