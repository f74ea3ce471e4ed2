"""The fence that Markdown puts around a pasted file, as pieces for the readers' patterns."""

FENCE = "```"

BARE_FENCE = rf"{FENCE}\w*"
"""A fence with nothing after it but perhaps the name of a language."""
