// Counts overflow by each part's own room. docs/search.md says why that is valid.
#pragma once

#include "exact/count_bound.hpp"
#include "exact/problem.hpp"

namespace pegwise {

// One set, sorted by its bags and ready for Kernels::count_rooms. The problem must have bags.
class RoomCounter {
 public:
  explicit RoomCounter(Problem& problem);

  // Turns to a set of at most MAX_IN_RUNS secrets, whose count bound minds overflow. No effort is
  // made to lift a guess's bound past the budget.
  void start(Set set, int turn, const CountBound& bound, Cost budget);

  // Sets the losing parts and the overflow of each guess in the bag. Up to SPAN more bytes of each
  // are set as for a guess with no parts and all overflow.
  void count(int bag, u8* parts, u8* overflow);

 private:
  void sort_into_runs(Set set);

  Problem& problem_;
  const ReplyTable& table_;
  int size_ = 0;
  std::vector<u8> members_in_;  // by bag
  std::vector<u8> next_place_;  // by bag, while the set is sorted
  std::vector<int> own_bags_;
  std::vector<Run> runs_;
  std::vector<u32> symbols_;
  Rooms for_own_bag_{}, for_other_bag_{};  // only a guess from one of the set's bags can win
};

}  // namespace pegwise
