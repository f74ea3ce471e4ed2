// Scores a set against the guesses of a few bags. That is quicker than reading a large table.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// One set, ready to be scored against spans of the bags' columns. The table must have bags.
class BagScanner {
 public:
  static constexpr int MOST_SPANS = 10;

  explicit BagScanner(Problem& problem) : problem_(problem), table_(problem.table) {}

  void start(Set set);

  // How many spans one call of `score` takes, so that its replies stay in the cache.
  int most_spans() const { return most_spans_; }

  // The replies in so many spans, side by side. They last until the next call.
  Rows score(const int* spans, int count);

 private:
  Problem& problem_;
  const ReplyTable& table_;
  int size_ = 0, most_spans_ = 0;
  std::vector<BagSecret> secrets_;
  std::vector<u8> cells_;
  std::vector<const u8*> rows_;
  u8* first_row_ = nullptr;
};

}  // namespace pegwise
