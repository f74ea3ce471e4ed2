// One question put to the exact search, and the state that its threads share.
#pragma once

#include "exact/journal.hpp"
#include "exact/reply_table.hpp"
#include "platform/stop.hpp"

namespace pegwise {

// Where the search changes its method. All were found by timing, and none can change a cost.
// The tests lower them, so that games small enough for brute force take every path.
struct Thresholds {
  int recall_from = 32;           // secrets; below this, looking ahead is quicker than the memo
  int look_ahead_below = 48;      // above this, it raises a bound by too little
  int large_from = 160;           // every part of every guess is sized
  int smallest_first_from = 600;  // small parts come out exact, and spare the large ones
  int shortlist_after = 12;       // questions to one look-ahead
  int sharing_rounds = 8;
  // For the look-ahead with bags.
  int bags_first_from = 8;    // secrets; below this, a member often settles it
  int overflow_from = 64;     // secrets; it counts the overflow too
  int most_bags_scanned = 8;  // there, to lower the branching by one

  // Ties between guesses go by this, and not by what is quickest, so that trees stay the same.
  int by_promise_from() const { return std::min(large_from, 160); }

  static Thresholds suiting(const ReplyTable& table, const Prices& prices, bool candidates_only) {
    // Where each guess has its own labels, a scan is dearer and the look-ahead nearly exact.
    if (!table.shared_labels) return {6, MAX_GUESSES, 160, 600, 200, 8};
    if (candidates_only) return {};
    Thresholds own = table.bags ? Thresholds{48, 1000, 256} : Thresholds{};
    // Under steep prices an exact cost is dear even for a small part.
    if (table.feedback.tells_black && table.feedback.tells_shared && prices.steepest_rise() == 1)
      own.smallest_first_from = 100;
    return own;
  }
};

struct Problem {
  const ReplyTable& table;
  const Prices prices;
  const bool candidates_only;
  const Bags* const bags;  // null if there are none, or the guesses are too few to need them
  const Thresholds thresholds;
  Memo memo;
  Journal journal;
  StopFlag stop;
  // If above zero, the search stops once it has read this many replies. For one thread only.
  std::int64_t allowance = 0, spent = 0;

  Problem(const ReplyTable& table_, Prices prices_, bool candidates_only_, std::size_t memo_bytes,
          Thresholds thresholds_)
      : table(table_),
        prices(std::move(prices_)),
        candidates_only(candidates_only_),
        bags(candidates_only || !table.bags ? nullptr : &*table.bags),
        thresholds(thresholds_),
        memo(memo_bytes) {}

  void spend(std::int64_t replies) {
    stop.throw_if_set();
    if (allowance && (spent += replies) > allowance) throw Stopped{};
  }
};

}  // namespace pegwise
