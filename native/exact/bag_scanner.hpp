// Scores a set against the guesses of a few bags. That is quicker than reading a large table.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// One set, ready to be scored against spans of the bags' columns. The table must have bags.
class BagScanner {
 public:
  static constexpr int MOST_SPANS = 10;

  explicit BagScanner(Problem& problem) : problem_(problem), table_(problem.table) {}

  void start(Set set) {
    const Bags& bags = *table_.bags;
    const int pegs = table_.space.pegs;
    size_ = set.size;
    most_spans_ = size_ <= FEW_SECRETS    ? MOST_SPANS
                  : size_ <= SOME_SECRETS ? SPANS_FOR_SOME
                                          : SPANS_FOR_MANY;
    if (int(rows_.size()) < size_) rows_.resize(size_), secrets_.resize(size_);
    const std::size_t stride = most_spans_ * SPAN;
    u8* const first_row = first_row_ = aligned_room(cells_, size_ * stride);
    for (int i = 0; i < set.size; i++) {
      const u8* code = table_.guesses[set.members[i]];
      BagSecret& secret = secrets_[i];
      secret.totals = bags.totals(bags.bag_of(set.members[i]));
      for (int peg = 0; peg < pegs; peg++) secret.symbols[peg] = code[peg] * FOUR_COPIES;
      rows_[i] = first_row + i * stride;
    }
    problem_.spend(work::start_scanner(size_));
  }

  // How many spans one call of `score` takes, so that its replies stay in the cache.
  int most_spans() const { return most_spans_; }

  // The replies in so many spans, side by side. They last until the next call.
  Rows score(const int* spans, int count) {
    assert(0 < count && count <= most_spans_ && count * SPAN % STRIP == 0);
    problem_.spend(work::score_spans(size_, count * SPAN));
    table_.kernels.score_spans(table_.bags->columns(), spans, count, secrets_.data(), size_,
                               table_.space.pegs, table_.shared_labels->by_counts.data(),
                               first_row_, most_spans_ * SPAN);
    return table_.rows(rows_.data(), size_);
  }

 private:
  // The more secrets, the fewer spans at a time. Each is an odd number of strips, as in
  // `odd_stride`.
  static constexpr int FEW_SECRETS = 64, SOME_SECRETS = 160, SPANS_FOR_SOME = 6, SPANS_FOR_MANY = 2;

  Problem& problem_;
  const ReplyTable& table_;
  int size_ = 0, most_spans_ = 0;
  std::vector<BagSecret> secrets_;
  std::vector<u8> cells_;
  std::vector<const u8*> rows_;
  u8* first_row_ = nullptr;
};

}  // namespace pegwise
