"""Exit statuses. Any failure is an ERROR, so that NO is always an answer."""

DONE, NO, ERROR, UNDECIDED, CLOSED_PIPE = 0, 1, 2, 3, 141
