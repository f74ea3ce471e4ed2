// What each step of the exact search is charged against an allowance.
//
// The unit is the time that a vector scan takes to read one reply, and the figures were fitted to
// timings. They stand in for a clock, so that a search with an allowance ends alike on every
// run: to change one is to change which hints are exact.
#pragma once

#include <cstdint>

namespace pegwise::work {

using Work = std::int64_t;

// Search::attempt, apart from its look-ahead and its recursion.
inline Work attempt_with_table(Work secrets) { return 1000 * (secrets + 30); }
inline Work attempt_with_bags(Work secrets) { return 150 * (secrets + 60); }

// Survey. A table's `columns` are multiplied by `per_reply`.
inline Work per_reply(bool shares_labels) { return shares_labels ? 1 : 6; }
inline Work survey_with_table(Work secrets, Work columns) { return columns * (3 * secrets + 30); }
inline Work survey_with_bags(Work secrets) { return 400 * secrets + 20'000; }
inline Work list_guesses(Work guesses) { return 400 * guesses; }
inline Work count_in_spans(Work secrets, Work columns) { return 2 * (secrets + 8) * columns; }
inline Work find_symmetry(Work secrets) { return 40'000 + 800 * secrets; }
constexpr Work ADD_OPTION = 600;

// PartSizes.
inline Work size_column(Work secrets, Work labels) { return 40 * secrets + 100 * labels; }
inline Work size_tile(Work secrets, Work guesses, Work columns) {
  return 4000 * guesses + 12 * columns * secrets;
}

// MemberReplies and Shortlist.
inline Work score_members(Work secrets, Work columns) { return secrets * (6 * columns + 1000); }
inline Work scan_members(Work secrets, Work columns) { return 2 * secrets * columns + 3000; }
inline Work scan_table(Work secrets, Work columns) { return secrets * columns; }
inline Work relabel(Work secrets, Work guesses) { return guesses * (100 * secrets + 15'000); }

// LegalTables, and the look-ahead that reads them.
inline Work scan_legal(Work secrets, Work columns) {
  return secrets * (11 * columns + 50 * secrets + 1500);
}
inline Work list_legal(Work columns, Work legal) { return 5 * columns + 200 * legal + 20'000; }
inline Work gather_row(Work legal) { return 40 * legal + 5000; }

// BagBounds and BagScanner. `own_bags` are those of the secrets.
inline Work bound_bags(Work secrets, Work bags) { return 2 * (secrets + 4) * (bags + 200) + 2000; }
inline Work size_totals(Work secrets, Work own_bags, Work bags) {
  return 2 * (own_bags + 16) * bags + 200 * secrets;
}
inline Work weigh_bags(Work own_bags, Work bags) { return 200 * own_bags + 20 * bags; }
inline Work start_scanner(Work secrets) { return 400 * secrets; }
inline Work score_spans(Work secrets, Work columns) { return 8 * (secrets + 4) * columns + 4000; }

// RoomCounter.
inline Work start_rooms(Work secrets) { return 400 * secrets + 10'000; }
inline Work count_rooms(Work secrets, Work spans) { return 250 * (secrets + 30) * spans; }

}  // namespace pegwise::work
