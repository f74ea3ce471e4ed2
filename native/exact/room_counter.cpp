#include "exact/room_counter.hpp"

namespace pegwise {

RoomCounter::RoomCounter(Problem& problem)
    : problem_(problem),
      table_(problem.table),
      members_in_(problem.bags ? problem.bags->width() : 0),
      next_place_(members_in_.size()) {}

void RoomCounter::start(Set set, int turn, const CountBound& bound, Cost budget) {
  assert(problem_.bags && 0 < set.size && set.size <= MAX_IN_RUNS && bound.minds_overflow());
  problem_.spend(work::start_rooms(set.size));
  sort_into_runs(set);
  const Prices& prices = problem_.prices;
  const int branching = bound.room() - 1, pegs = table_.space.pegs;
  Rooms rooms{};
  rooms.branching = branching;
  rooms.most_by_others = std::min(branching, pegs * (pegs + 1) / 2);
  // Of two secrets, is one found a turn earlier and the other a turn later no dearer?
  rooms.worth_of_a_win = prices[turn + 2] + prices[turn + 4] <= 2 * prices[turn + 3];
  rooms.least_size = std::max(1, rooms.most_by_others - problem_.thresholds.room_margin);
  for_own_bag_ = for_other_bag_ = rooms;
  for (int missing = 0; missing <= MOST_MISSING; missing++) {
    const int parts = branching - missing;
    for_own_bag_.enough_overflow[missing] = u8(bound.overflow_for(true, parts, budget));
    for_other_bag_.enough_overflow[missing] = u8(bound.overflow_for(false, parts, budget));
  }
}

void RoomCounter::sort_into_runs(Set set) {
  const Bags& bags = *problem_.bags;
  u8 *const members_in = members_in_.data(), *const next_place = next_place_.data();
  for (int bag : own_bags_) members_in[bag] = 0;
  int own_bags[MAX_IN_RUNS + 1], own_count = 0;
  for (Id member : set) {
    const int bag = own_bags[own_count] = bags.bag_of(member);
    own_count += !members_in[bag]++;
  }
  own_bags_.assign(own_bags, own_bags + own_count);

  runs_.clear();
  size_ = 0;
  for (int bag : own_bags_) {
    next_place[bag] = u8(size_);
    for (const int end = size_ + members_in[bag]; size_ < end; size_ = runs_.back().end)
      runs_.push_back({bags.totals(bag), bag, size_, std::min(end, size_ + LONGEST_RUN)});
  }

  const int pegs = table_.space.pegs;
  symbols_.resize(MAX_IN_RUNS * pegs);
  u32* const symbols = symbols_.data();
  const u8* const codes = table_.guesses[0];
  for (Id member : set) {
    u32* const own = symbols + next_place[bags.bag_of(member)]++ * pegs;
    for (int peg = 0; peg < pegs; peg++) own[peg] = codes[member * pegs + peg] * FOUR_COPIES;
  }
}

void RoomCounter::count(int bag, u8* parts, u8* overflow) {
  const Bags& bags = *problem_.bags;
  const int first = bags.starts[bag], guesses = bags.starts[bag + 1] - first;
  problem_.spend(work::count_rooms(size_, (guesses + SPAN - 1) / SPAN));
  table_.kernels.count_rooms({runs_.data(), int(runs_.size()), symbols_.data()},
                             bags.columns().guesses.from(first), guesses, bag, table_.space.pegs,
                             members_in_[bag] ? for_own_bag_ : for_other_bag_, parts, overflow);
}

}  // namespace pegwise
