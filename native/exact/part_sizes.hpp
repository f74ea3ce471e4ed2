// The size of every part, for many guesses on one set.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// The sizes that were last counted.
class PartSizes {
 public:
  explicit PartSizes(Problem& problem) : problem_(problem), table_(problem.table) {}

  // Sizes the losing parts that each of the guesses cuts the set into.
  void count(Set set, const std::vector<Id>& guesses);

  // The sizes by label, for the guess at this place.
  const u16* operator[](std::size_t place) const { return &sizes_[place * table_.losing()]; }

  int most_parts() const;  // of any of the guesses

 private:
  void read_columns(Set set, const std::vector<Id>& guesses);
  void score_tile(Set set, const Id* guesses, int count, u16* sizes);

  Problem& problem_;
  const ReplyTable& table_;
  std::vector<u16> sizes_;
  std::vector<u8> labels_, planes_;
};

}  // namespace pegwise
