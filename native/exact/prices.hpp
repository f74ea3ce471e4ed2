// What a secret costs on each turn, and the bounds that follow from counting alone.
#pragma once

#include "codes.hpp"

namespace pegwise {

using Cost = std::int64_t;
constexpr Cost NEVER = Cost{1} << 40;  // this much or more: some secret is not found in time

// Up to so many secrets, guessing one after the other is best, and costs just their floor.
constexpr int TRIVIAL_SIZE = 2;

// The least cost, or if not exact, a value that the least cost is not below.
struct Bound {
  Cost value;
  bool exact;
};

// What a secret costs when it is found on each turn. Below, `turn` is the number of guesses already
// made.
class Prices {
 public:
  // The prices of turns 1, 2... never fall, and later turns are forbidden. With no list, turn t
  // costs t and no turn is forbidden.
  Prices(std::vector<Cost> by_turn) : by_turn_(std::move(by_turn)) {
    assert(is_linear() || (by_turn_[0] >= 0 && std::is_sorted(by_turn_.begin(), by_turn_.end())));
    for (std::size_t t = 1; t < by_turn_.size(); t++)
      steepest_ = std::max(steepest_, by_turn_[t] - by_turn_[t - 1]);
  }

  // Whether turn t costs t, so that a set's cost differs between turns by a constant.
  bool is_linear() const { return by_turn_.empty(); }
  Cost steepest_rise() const { return steepest_; }

  // What a set has cost before its turn, where that is a constant. A memo holds only the rest, so
  // that one entry serves for every turn.
  Cost sunk_cost(int secrets, int turn) const { return is_linear() ? Cost(secrets) * turn : 0; }

  // The price of a secret that is found by the guess of this number, counted from 1.
  Cost operator[](int turn) const {
    assert(turn > 0);
    return is_linear() ? turn : turn <= int(by_turn_.size()) ? by_turn_[turn - 1] : NEVER;
  }

  // The size bound: the cost of a perfect tree in which every guess has `branching` losing parts.
  Cost floor(int secrets, int turn, int branching) const {
    Cost total = 0;
    for (Cost room = 1; secrets > 0 && total < NEVER; room *= std::max(branching, 1)) {
      int found = int(std::min<Cost>(secrets, room));
      total += found * (*this)[++turn];
      secrets -= found;
    }
    return std::min(total, NEVER);
  }

  // Sets floors[n] to floor(n, turn, branching).
  void fill_floors(std::vector<Cost>& floors, int turn, int branching) const {
    floors[0] = 0;
    for (std::size_t n = 1, room = 1; n < floors.size(); room *= std::max(branching, 1)) {
      const Cost price = (*this)[++turn];
      for (std::size_t end = std::min(n + room, floors.size()); n < end; n++)
        floors[n] = std::min(floors[n - 1] + price, NEVER);
    }
  }

  // The count bound, with no overflow: the next guess finds one secret at most, the one after it
  // one in each losing part, and the third all the rest.
  Cost by_parts(int secrets, int turn, bool is_candidate, int losing_parts) const {
    return is_candidate * (*this)[turn + 1] + losing_parts * (*this)[turn + 2] +
           (secrets - is_candidate - losing_parts) * (*this)[turn + 3];
  }

  // The most losing parts, up to `most`, with which even a candidate's bound reaches the budget.
  int too_few_parts(int secrets, int turn, int most, Cost budget) const {
    while (most && by_parts(secrets, turn, true, most) < budget) most--;
    return most;
  }

 private:
  std::vector<Cost> by_turn_;
  Cost steepest_ = 1;  // the greatest rise from one turn to the next
};

}  // namespace pegwise
