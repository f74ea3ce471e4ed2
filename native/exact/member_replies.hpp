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
  int most_parts(Set subset, int enough);

 private:
  int most_by_columns(Set subset, int enough) const;
  void score(Set set);

  Problem& problem_;
  const ReplyTable& table_;
  Set set_{};
  bool is_scored_ = false;
  int width_ = 0;
  u8* cells_ = nullptr;
  std::vector<u8> storage_, planes_, parts_;
  std::vector<u16> place_of_;
  std::vector<const u8*> rows_;
};

}  // namespace pegwise
