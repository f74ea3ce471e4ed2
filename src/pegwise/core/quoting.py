"""A user's text, made safe to show in a message."""


def quoted(value: object, width: int = 60) -> str:
    """The value as a message shows it: short, on one line, and with no control characters."""
    if isinstance(value, str):
        return repr(value if len(value) <= width else value[: width - 3] + "...")
    try:
        text = " ".join(repr(value).split("\n"))
    except ValueError:  # Python writes no number of over 4,300 digits
        return "a huge number"
    return text if len(text) <= width else text[: width - 3] + "..."


def printable(text: str) -> str:
    """A user's text, with each character that a terminal would obey or hide spelled out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
