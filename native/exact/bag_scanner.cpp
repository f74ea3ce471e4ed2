#include "exact/bag_scanner.hpp"

namespace pegwise {

void BagScanner::start(Set set) {
  const Bags& bags = *table_.bags;
  const int pegs = table_.space.pegs;
  size_ = set.size;
  // An odd number of blocks, as in `spread`.
  most_spans_ = size_ <= 64 ? MOST_SPANS : size_ <= 160 ? 6 : 2;
  if (int(rows_.size()) < size_) rows_.resize(size_), secrets_.resize(size_);
  const std::size_t stride = most_spans_ * SPAN;
  u8* const first_row = first_row_ = aligned(cells_, size_ * stride);
  for (int i = 0; i < set.size; i++) {
    const u8* code = table_.guesses[set.members[i]];
    BagSecret& secret = secrets_[i];
    secret.totals = bags.totals(bags.bag_of(set.members[i]));
    for (int peg = 0; peg < pegs; peg++) secret.symbols[peg] = code[peg] * 0x01010101u;
    rows_[i] = first_row + i * stride;
  }
  problem_.spend(400 * size_);
}

Rows BagScanner::score(const int* spans, int count) {
  problem_.spend(std::int64_t(size_ + 4) * count * SPAN * 8 + 4000);
  table_.kernels.score_spans(table_.bags->columns(), spans, count, secrets_.data(), size_,
                             table_.space.pegs, table_.shared_labels->by_counts.data(), first_row_,
                             most_spans_ * SPAN);
  return table_.rows(rows_.data(), size_);
}

}  // namespace pegwise
