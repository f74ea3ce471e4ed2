// One question put to the exact search, and the state that its threads share.
#pragma once

#include "exact/journal.hpp"
#include "exact/reply_table.hpp"
#include "feedback/demands.hpp"
#include "platform/stop.hpp"

namespace pegwise {

// Where the search changes its method. All were found by timing, and none can change a cost.
// The tests lower them, so that games small enough for brute force take every path.
struct Thresholds {
  static constexpr int BY_PROMISE_FROM = 160;

  int recall_from = 32;              // secrets; below this, looking ahead is quicker than the memo
  int look_ahead_below = 48;         // above this, it raises a bound by too little
  int large_from = BY_PROMISE_FROM;  // every part of every guess is sized
  int smallest_first_from = 600;     // small parts come out exact, and spare the large ones
  int shortlist_after = 12;          // questions to one look-ahead
  int sharing_rounds = 8;            // after so many, a part is asked for the whole gap
  // For the look-ahead with bags.
  int bags_first_from = 8;    // secrets; below this, a member often settles it
  int overflow_from = 64;     // secrets; it counts the overflow too
  int most_bags_scanned = 8;  // there, to lower the branching by one
  // For the survey with bags.
  int rooms_from = 24;  // secrets; each part's own room is found
  int room_margin = 5;  // a part may be so much smaller than any bag could cut it, and gain
  int twins_from = 40;  // spans; it pays to leave out the bags that symmetry rules out
  // For wide games: with as many symbols as pegs, the best bags come close to their bounds.
  bool trusts_bag_bounds = false;  // no bags are scanned just to lower the branching of a large set
  bool recalls_last = false;       // the memo is asked only once every look-ahead has failed
  int full_size = 0;               // of a part that the count bound first finds overflow in, if set
  // In hard mode, what each thread's LegalTables may hold.
  int legal_table_bytes = 120 << 20;
  int first_memo_bytes = Memo::FIRST_BYTES;  // which the memo grows from

  // The size from which ties between guesses go by their promise. It does not rise with
  // `large_from`, so that trees are the same with bags and without.
  int by_promise_from() const { return std::min(large_from, BY_PROMISE_FROM); }

  // The quickest thresholds for a game.
  static Thresholds for_game(const ReplyTable& table, const Prices& prices, bool consistent) {
    // Where each guess has its own labels, a scan is dearer and the look-ahead nearly exact.
    if (!table.shared_labels) {
      Thresholds own{.recall_from = 6, .look_ahead_below = MAX_GUESSES, .shortlist_after = 200};
      // A guess and a secret that are words meet about four demands together.
      const u64 useful = 4 * u64(table.secrets.size()) * table.width;
      own.legal_table_bytes = int(std::min<u64>(own.legal_table_bytes, useful));
      return own;
    }
    if (consistent) return {};
    Thresholds own;
    if (table.bags) own = {.recall_from = 48, .look_ahead_below = 1000, .large_from = 256};
    if (table.bags && table.space.symbols >= table.space.pegs) {
      own.recall_from = 110, own.overflow_from = 80, own.look_ahead_below = MAX_GUESSES;
      own.trusts_bag_bounds = own.recalls_last = true;
      own.full_size = table.losing() * table.losing() * 4 / 7;
    }
    // Under steep prices an exact cost is dear even for a small part.
    if (table.feedback.is_black_and_white() && prices.steepest_rise() == 1)
      own.smallest_first_from = 100;
    return own;
  }
};

// A game with its prices, and all that has been proved about it.
struct Problem {
  const ReplyTable& table;
  const Prices prices;
  const bool consistent;       // whether only a secret that is left may be guessed
  const MaybeDemands demands;  // in hard mode, those of the first position
  const Bags* const bags;      // null if there are none, or the guesses are too few to need them
  const Thresholds thresholds;
  Memo memo;
  Journal journal;
  StopFlag stop;
  // If above zero, the search stops once it has done this much work. For one thread only.
  work::Work allowance = 0, spent = 0;

  Problem(const ReplyTable& table_, Prices prices_, bool consistent_, std::size_t memo_bytes,
          Thresholds thresholds_, MaybeDemands demands_ = {})
      : table(table_),
        prices(std::move(prices_)),
        consistent(consistent_),
        demands(consistent ? std::nullopt : demands_),  // a candidate meets them all
        bags(consistent || !table.bags ? nullptr : &*table.bags),
        thresholds(thresholds_),
        memo(memo_bytes, thresholds.first_memo_bytes) {
    require(!demands || table.feedback.tells_marks, "hard mode needs marks");
  }

  // Charges a step, by its figure in work.hpp. Throws Stopped if the search must end.
  void spend(work::Work amount) {
    stop.throw_if_set();
    if (allowance && (spent += amount) > allowance) throw Stopped{};
  }
};

}  // namespace pegwise
