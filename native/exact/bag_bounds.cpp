#include "exact/bag_bounds.hpp"

namespace pegwise {

BagBounds::BagBounds(Problem& problem)
    : problem_(problem),
      table_(problem.table),
      bags_(problem.bags),
      width_(bags_ ? bags_->width() : 0),
      scanner_(problem),
      members_in_(width_),
      sizes_(width_ * (table_.space.pegs + 1)),
      parts_(width_),
      overflow_(width_),
      penalties_(width_),
      is_chosen_(width_),
      chosen_(width_),
      shifts_(width_) {}

int BagBounds::start(Set set) {
  assert(bags_ && set.size > 0);
  set_ = set, is_scanning_ = false;
  if (int(rows_.size()) <= set.size)
    rows_.resize(set.size + 1), own_bags_.resize(set.size + 1), weights_.resize(set.size + 1);
  has_sizes_ = set.size >= problem_.thresholds.overflow_from;
  if (has_sizes_) return size_totals();
  own_count_ = set.size;
  for (int i = 0; i < set.size; i++)
    rows_[i] = bags_->totals(own_bags_[i] = u16(bags_->bag_of(set.members[i])));
  problem_.spend(work::bound_bags(set.size, width_));
  return table_.kernels.bound_bags({rows_.data(), set.size, 0}, width_, table_.space.pegs,
                                   parts_.data());
}

// Does the work of `start` for a large set, and keeps the sizes. Members of one bag have the same
// totals, and such a set has several in each.
int BagBounds::size_totals() {
  u8* const members_in = members_in_.data();
  u16* const own_bags = own_bags_.data();
  int count = 0;
  for (Id member : set_) {
    const int bag = own_bags[count] = u16(bags_->bag_of(member)), before = members_in[bag];
    count += !before;
    members_in[bag] = u8(before + (before < MAX_BYTE));
  }
  own_count_ = count;
  const int pegs = table_.space.pegs, width = width_;
  for (int i = 0; i < count; i++) {
    rows_[i] = bags_->totals(own_bags[i]);
    weights_[i] = std::exchange(members_in[own_bags[i]], 0);
  }
  problem_.spend(work::size_totals(set_.size, count, width));
  table_.kernels.count_totals({rows_.data(), count, 0}, own_bags, weights_.data(), width, pegs,
                              sizes_.data());
  u8 *const parts = parts_.data(), most = 0;
  std::fill_n(parts, width, 0);
  for (int total = 0; total <= pegs; total++) {
    const u8 *const sizes = &sizes_[total * width], replies = u8(std::min(total + 1, pegs));
    for (int bag = 0; bag < width; bag++) parts[bag] += std::min(sizes[bag], replies);
  }
  for (int bag = 0; bag < width; bag++) most = std::max(most, parts[bag]);
  return most;
}

int BagBounds::most_by_a_member() const {
  u8 most = 0;
  for (int i = 0; i < own_count_; i++) most = std::max(most, parts_[own_bags_[i]]);
  return most - 1;
}

BagScanner& BagBounds::scanner() {
  if (!std::exchange(is_scanning_, true)) scanner_.start(set_);
  return scanner_;
}

// The bags with the highest bound come first. A span may run on into the next bags, whose guesses
// are as real.
int BagBounds::most_parts(int known, int enough, int most_bags) {
  const Kernels& kernels = table_.kernels;
  const int* const starts = bags_->starts.data();
  for (int level = enough; level > known; level--) {
    const int high = level < enough ? level : MAX_BYTE;
    const int bags = kernels.find_range(parts_.data(), width_, level, high, chosen_.data());
    if (bags > most_bags) return level;
    for (int i = 0, at = 0, most_spans = 2; i < bags && known < level;) {
      int spans[BagScanner::MOST_SPANS], count = 0;
      while (i < bags && count < most_spans) {
        at = std::max(at, starts[chosen_[i]]);
        if (at < starts[chosen_[i] + 1]) spans[count++] = at, at += SPAN;
        i += at >= starts[chosen_[i] + 1];
      }
      if (!count) break;
      if (count % 2) spans[count] = spans[count - 1], count++;
      known = kernels.most_parts(scanner().score(spans, count), count * SPAN, known, level);
      assert(known <= level);
      most_spans = scanner_.most_spans();
    }
  }
  return known;
}

// Sets each bag's overflow, less what every bag has, and returns that. A byte then need only hold
// the room that a bag wastes.
int BagBounds::count_overflow(int room) {
  const int pegs = table_.space.pegs, width = width_;
  u8* const overflow = overflow_.data();
  std::fill_n(overflow, width, 0);
  if (!has_sizes_) return 0;
  auto room_for = [&](int total) {
    return total < pegs ? (total + 1) * room : (pegs - 1) * room + 1;
  };
  int common = set_.size;
  for (int total = 0; total <= pegs; total++) common -= room_for(total);
  for (int total = 0; total <= pegs; total++) {
    const u8 *const sizes = &sizes_[total * width], fit = u8(std::min(MAX_BYTE, room_for(total)));
    for (int bag = 0; bag < width; bag++) {
      const u8 more = u8(std::max(sizes[bag], fit) - (common > 0 ? sizes[bag] : fit));
      overflow[bag] += std::min(more, u8(MAX_BYTE - overflow[bag]));
    }
  }
  return std::max(0, common);
}

Cost BagBounds::weigh(int turn, int branching, Cost budget) {
  const int common = count_overflow(branching + 1), width = width_;
  count_bound_ = CountBound(problem_.prices, set_.size, turn, branching, budget, common);
  problem_.spend(work::weigh_bags(own_count_, width));
  count_bound_.weigh(table_.kernels, parts_.data(), overflow_.data(), width_, penalties_.data());
  u8 least = MAX_BYTE;
  for (u8 penalty : penalties_) least = std::min(least, penalty);
  Cost bound = count_bound_.of_penalty(least);
  for (int i = 0; i < own_count_; i++) bound = std::min(bound, member_bound(own_bags_[i]));
  return bound;
}

Cost BagBounds::choose(Cost budget) {
  const int limit = count_bound_.penalty_for(budget), width = width_;
  Cost others = NEVER;
  if (limit > MAX_BYTE) {
    std::fill(is_chosen_.begin(), is_chosen_.end(), true);
  } else {
    u8 least = MAX_BYTE, *const is_chosen = is_chosen_.data();
    const u8* const penalties = penalties_.data();
    for (int bag = 0; bag < width; bag++) {
      const u8 is_below = penalties[bag] < u8(limit);
      least = std::min<u8>(least, penalties[bag] | -is_below);
      is_chosen[bag] = is_below;
    }
    others = count_bound_.of_penalty(least);
  }
  for (int i = 0; i < own_count_; i++) {
    const Cost bound = member_bound(own_bags_[i]);
    if (bound < budget)
      is_chosen_[own_bags_[i]] = true;
    else
      others = std::min(others, bound);
  }

  chosen_count_ = table_.kernels.find_range(is_chosen_.data(), width, 1, 1, chosen_.data());
  spans_.clear();
  for (int i = 0, at = 0; i < chosen_count_; i++) {
    const int bag = chosen_[i];
    at = std::max(at, bags_->starts[bag]);
    shifts_[bag] = SPAN * int(spans_.size()) - at;
    for (; at < bags_->starts[bag + 1]; at += SPAN) spans_.push_back(at);
  }
  while (spans_.size() * SPAN % STRIP) spans_.push_back(bags_->last_span());
  return others;
}

}  // namespace pegwise
