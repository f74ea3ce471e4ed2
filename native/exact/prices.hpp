// What a secret costs on each turn, and the bounds that follow from counting alone.
#pragma once

#include <algorithm>
#include <utility>

#include "codes.hpp"

namespace pegwise {

using Cost = std::int64_t;
constexpr Cost NEVER = Cost{1} << 40;  // this much or more: some secret is not found in time

// The least cost, or if not exact, a value that the least cost is not below.
struct Bound {
  Cost value;
  bool exact;
};

// Below, `turn` is the number of guesses already made.
class Prices {
 public:
  // The prices of turns 1, 2... never fall, and later turns are forbidden. With no list, turn t
  // costs t and no turn is forbidden.
  explicit Prices(std::vector<Cost> by_turn) : by_turn_(std::move(by_turn)) {
    for (std::size_t t = 1; t < by_turn_.size(); t++)
      steepest_ = std::max(steepest_, by_turn_[t] - by_turn_[t - 1]);
  }

  // If so, a set's cost differs between turns by a constant.
  bool is_linear() const { return by_turn_.empty(); }
  Cost steepest_rise() const { return steepest_; }

  Cost operator[](int turn) const {
    return is_linear() ? turn : turn <= int(by_turn_.size()) ? by_turn_[turn - 1] : NEVER;
  }

  // The cost of a perfect tree in which every guess has `branching` losing replies.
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

  // The next guess finds one secret at most, and the one after it one in each losing part.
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
  Cost steepest_ = 1;
};

}  // namespace pegwise
