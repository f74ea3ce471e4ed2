// Bounds every guess of a bag at once, for one set. docs/search.md says why that is valid.
#pragma once

#include "exact/bag_scanner.hpp"
#include "exact/count_bound.hpp"

namespace pegwise {

// The count bound of each bag on one set. The problem must have bags. Call `start` first, and
// `weigh` before the methods below it.
class BagBounds {
 public:
  explicit BagBounds(Problem& problem);

  // Turns to a set, and returns a number of losing parts that no guess exceeds on it.
  int start(Set set);

  int most_by_a_member() const;  // the same for the set's own members

  // As Kernels::most_parts. No guess may have more than `enough`. Where more than `most_bags` bags
  // would have to be scanned to lower it by one, the result is an upper bound.
  int most_parts(int known, int enough, int most_bags = MAX_GUESSES);

  // Returns a bound on the set's cost. No guess may have more parts than the branching.
  Cost weigh(int turn, int branching, Cost budget);

  // Chooses the bags that might cost less than the budget, and returns a bound for the others.
  Cost choose(Cost budget);

  bool is_chosen(Id guess) const { return is_chosen_[bags_->bag_of(guess)]; }
  // Calls visit(bag, place) for each chosen bag in turn, with where its guesses start in the spans.
  template <class Visit>
  void for_each_chosen(Visit visit) const {
    for (int i = 0; i < chosen_count_; i++)
      if (const int bag = chosen_[i]; bags_->starts[bag] < bags_->starts[bag + 1])
        visit(bag, bags_->starts[bag] + shifts_[bag]);
  }
  // The chosen bags' columns, and a few of their neighbours'.
  const std::vector<int>& spans() const { return spans_; }
  BagScanner& scanner();  // started on the set
  // Where a guess of a chosen bag is among those.
  int place_of(Id guess) const { return bags_->column_of(guess) + shifts_[bags_->bag_of(guess)]; }

 private:
  // The bound for the guesses of a bag that can win.
  Cost member_bound(int bag) const {
    return count_bound_.of(true, parts_[bag] - 1, overflow_[bag]);
  }
  int size_totals();
  int count_overflow(int room);

  Problem& problem_;
  const ReplyTable& table_;
  const Bags* const bags_;
  const int width_;
  Set set_{};
  CountBound count_bound_;
  BagScanner scanner_;
  bool is_scanning_ = false;
  std::vector<const u8*> rows_;
  std::vector<u16> own_bags_;  // the members' bags
  int own_count_ = 0, chosen_count_ = 0;
  bool has_sizes_ = false;  // whether `sizes_` has the secrets of each total with each bag
  std::vector<u8> weights_, members_in_, sizes_;
  std::vector<u8> parts_;  // a win counts as one
  std::vector<u8> overflow_, penalties_, is_chosen_;
  std::vector<u16> chosen_;
  std::vector<int> spans_, shifts_;  // a shift leads from a column to its place in the spans
};

}  // namespace pegwise
