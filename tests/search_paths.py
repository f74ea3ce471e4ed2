"""Sends games small enough for brute force down every path of the exact search."""

from pegwise import _native
from pegwise.engine import exact_solver, reply_tables

# The usual thresholds; every path at once; and each apart, with the others out of its way.
_EVERY_PATH = {"recall_from": 3, "large_from": 8, "smallest_first_from": 4, "shortlist_after": 1}
THRESHOLDS = [
    {},
    _EVERY_PATH,
    {"recall_from": 3, "look_ahead_below": 5, "shortlist_after": 2, "sharing_rounds": 0},
    {"look_ahead_below": 0, "smallest_first_from": 0},
    {"large_from": 3, "look_ahead_below": 4, "sharing_rounds": 1},
    {"shortlist_after": 1, "recall_from": 3, "first_memo_bytes": 1},
]
WITH_BAGS = [
    {},
    _EVERY_PATH | {"bags_first_from": 4, "overflow_from": 6},
    {"bags_first_from": 0},
    {"overflow_from": 0, "most_bags_scanned": 1, "trusts_bag_bounds": False, "full_size": 0},
    {"rooms_from": 0, "room_margin": 99, "twins_from": 0, "recall_from": 3, "recalls_last": True},
    _EVERY_PATH | {"rooms_from": 5, "overflow_from": 5, "trusts_bag_bounds": True, "full_size": 6},
]


def lower(patch, changes, by_bags):
    def thresholds_for(table, prices, consistent):
        thresholds = _native.Thresholds(table, prices, consistent)
        for name, value in changes.items():
            setattr(thresholds, name, value)
        return thresholds

    patch.setattr(exact_solver, "_Thresholds", thresholds_for)
    patch.setattr(reply_tables, "count_bags", lambda *_: int(by_bags))


def each_path(patch, rules):
    for changes in THRESHOLDS:
        yield lower(patch, changes, by_bags=False)
    for changes in WITH_BAGS if rules.feedback == "black-white" else ():
        yield lower(patch, changes, by_bags=True)
