// The size of every part, for many guesses on one set.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

class PartSizes {
 public:
  explicit PartSizes(Problem& problem) : problem_(problem), table_(problem.table) {}

  void count(Set set, const std::vector<Id>& guesses);

  // By label, for the guess at this place.
  const u16* operator[](std::size_t place) const { return &sizes_[place * table_.losing()]; }

  int most_parts() const;

 private:
  void read_columns(Set set, const std::vector<Id>& guesses);
  void score(Set set, const Id* guesses, int count, u16* sizes);

  Problem& problem_;
  const ReplyTable& table_;
  std::vector<u16> sizes_;
  std::vector<u8> labels_, planes_;
};

}  // namespace pegwise
