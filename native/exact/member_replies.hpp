// The replies of a set's members to each other, for questions about its subsets.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// A square table for one set, scored when it is first needed.
class MemberReplies {
 public:
  explicit MemberReplies(Problem& problem)
      : problem_(problem), table_(problem.table), place_of_(table_.width) {}

  void start(Set set) { set_ = set, is_scored_ = false; }

  // The most losing parts that one of its own members cuts the subset into. None has over `enough`.
  int most_parts(Set subset, int enough) {
    if (!table_.shared_labels) return most_by_columns(subset, enough);
    if (set_.size > MOST_SCORED_TOGETHER)
      score(subset);
    else if (!std::exchange(is_scored_, true))
      score(set_);
    problem_.spend(work::scan_members(subset.size, width_));
    rows_.resize(subset.size);
    for (int i = 0; i < subset.size; i++) rows_[i] = cells_ + place_of_[subset.members[i]] * width_;
    table_.kernels.count_parts(table_.rows(rows_.data(), subset.size), width_, parts_.data());
    u8 most = 0;
    for (Id member : subset) most = std::max(most, parts_[place_of_[member]]);
    assert(most <= enough);
    return most;
  }

 private:
  // The subsets of a larger set are scored on their own.
  static constexpr int MOST_SCORED_TOGETHER = 256;

  // `most_parts` where each guess has its own labels, which the reply table already holds.
  int most_by_columns(Set subset, int enough) {
    const int size = subset.size;
    if (int(places_.size()) < size) places_.resize(size);
    u16* const places = places_.data();
    for (int i = 0; i < size; i++) places[i] = u16(table_.place_of(subset.members[i]));
    int most = 0;
    u16 seen_by[WIN + 1] = {};
    for (int tried = 1; tried <= size && most < enough; tried++) {
      const u8* column = table_.column(subset.members[tried - 1]);
      int parts = size;  // if every secret still to come made a new one
      seen_by[WIN] = u16(tried);
      for (int i = 0; i < size && parts > most; i++)
        parts -= std::exchange(seen_by[column[places[i]]], u16(tried)) == tried;
      most = std::max(most, parts);
    }
    return most;
  }

  // Fills the table with the replies of this set's members to each other.
  void score(Set set) {
    width_ = padded(set.size);
    problem_.spend(work::score_members(set.size, width_));
    parts_.resize(width_);
    cells_ = aligned_room(storage_, std::size_t(set.size) * width_);
    const Planes planes = table_.lay_out(set.members, set.size, planes_);
    for (int i = 0; i < set.size; i++) {
      place_of_[set.members[i]] = u16(i);
      table_.score_row(planes, width_, set.members[i], cells_ + i * width_);
    }
  }

  Problem& problem_;
  const ReplyTable& table_;
  Set set_{};
  bool is_scored_ = false;
  int width_ = 0;
  u8* cells_ = nullptr;
  std::vector<u8> storage_, planes_, parts_;
  std::vector<u16> place_of_, places_;
  std::vector<const u8*> rows_;
};

}  // namespace pegwise
