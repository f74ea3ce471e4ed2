// The guesses for one set, with the bounds that the sizes of their parts give.
#pragma once

#include "exact/problem.hpp"
#include "symmetry/symmetry.hpp"

namespace pegwise {

struct Option {
  Cost bound;    // no strategy that opens with this guess costs less
  Cost promise;  // the lower, the likelier the guess is best
  Id guess;
  bool is_candidate;
};

// Hands out options in batches, in an order that depends on nothing but the set, the turn and the
// budget. Each distinct, useful guess whose bound is below the budget comes up, up to symmetry.
class Survey {
 public:
  explicit Survey(Problem& problem);

  void start(Set set, int turn, Cost budget);
  const std::vector<Option>& next_batch();
  // No guess outside the batches so far has a lower bound.
  Cost rest() const { return std::min(passed_over_, std::min(next_outsider_, next_member())); }

  int branching() const { return branching_; }          // no guess has more losing parts
  Cost floor(int size) const { return floors_[size]; }  // for a part of this size
  Rows rows() const { return table_.rows(rows_.data(), set_.size); }
  // Each guess's number of losing parts; null unless the set is small.
  const u8* parts() const { return is_small_ ? parts_.data() : nullptr; }

 private:
  void start_small();
  void start_large();
  void set_branching(int most);
  void add_tier();
  void add(Id guess, bool is_candidate);
  void rank();
  void size_parts();
  void find_symmetry();
  Cost quick_bound(Id guess, bool is_candidate) const;
  Cost next_member() const { return members_.empty() ? NEVER : members_.back().bound; }

  Problem& problem_;
  const ReplyTable& table_;
  const Prices& prices_;
  Set set_{};
  int turn_ = 0, branching_ = 0;
  Cost budget_ = 0;
  bool is_small_ = false, knows_symmetry_ = false;
  Cost passed_over_ = NEVER;
  // Outsiders come up in tiers of equal penalty, whose bound is base_ + unit_ * penalty.
  Cost base_ = 0, unit_ = 0, next_outsider_ = NEVER;
  int penalty_ = 0;
  std::vector<Option> batch_, members_;
  std::vector<const u8*> rows_;
  std::vector<u8> parts_, overflow_, penalties_, labels_;
  std::vector<u16> places_, sizes_;
  std::vector<Cost> floors_;
  Codes codes_;
  Symmetry symmetry_;
};

}  // namespace pegwise
