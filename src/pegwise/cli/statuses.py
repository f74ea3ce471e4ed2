"""Exit statuses. Any failure is an ERROR, so that NO is always an answer."""

DONE, NO, ERROR, UNDECIDED, CLOSED_PIPE = 0, 1, 2, 3, 141


def status_for(answer: bool | None) -> int:
    """The status for yes, for no, or for no answer in the time."""
    if answer is None:
        return UNDECIDED
    return DONE if answer else NO
