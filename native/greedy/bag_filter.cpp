#include "greedy/bag_filter.hpp"

namespace pegwise {
namespace {

constexpr int SIZES = 256;
constexpr int LISTING_COST_OF_KEPT = 30;  // listing a guess takes as long as scoring it this often

}  // namespace

const std::vector<Id>* BagFilter::keep(const Bags& bags, const Codes& guesses, const Codes& set,
                                       Score bar) {
  const int size = set.size(), count = guesses.size(), width = bags.width();
  rows_.resize(size);
  for (int i = 0; i < size; i++) {
    const int id = guesses.find(set[i]);
    if (id < 0) return nullptr;
    rows_[i] = bags.totals(bags.bag_of(Id(id)));
  }
  weights_.resize(size, 1);
  sizes_.resize(width * (pegs_ + 1));
  kernels_.count_totals({rows_.data(), size, 0}, weights_.data(), width, pegs_, sizes_.data());
  score_bags(width);

  std::int64_t columns = 0;
  for (int bag = 0; bag < width; bag++)
    columns += scorer_.beats(scores_[bag], bar) * (bags.starts[bag + 1] - bags.starts[bag]);
  if (columns * (size + LISTING_COST_OF_KEPT) > std::int64_t(count) * size) return nullptr;
  // Ties go to the least code, so the guesses must ascend.
  is_kept_.assign(count / 64 + 1, 0);
  for (int bag = 0; bag < width; bag++)
    if (scorer_.beats(scores_[bag], bar))
      for (int column = bags.starts[bag]; column < bags.starts[bag + 1]; column++)
        is_kept_[bags.guess_at[column] / 64] |= u64{1} << bags.guess_at[column] % 64;
  kept_.clear();
  for (std::size_t word = 0; word < is_kept_.size(); word++)
    for (u64 bits = is_kept_[word]; bits; bits &= bits - 1)
      kept_.push_back(Id(64 * word + __builtin_ctzll(bits)));
  return &kept_;
}

void BagFilter::score_bags(int width) {
  if (even_cuts_.empty())
    for (int total = 0; total <= pegs_; total++)
      for (int size = 0; size < SIZES; size++)
        even_cuts_.push_back(scorer_.ideal(std::min(size, scorer_.most_secrets()), 0,
                                           total < pegs_ ? total + 1 : pegs_ - 1, false));
  scores_.assign(width, 0);
  Score* const scores = scores_.data();
  for (int total = 0; total <= pegs_; total++) {
    const Score* const even_cut = &even_cuts_[total * SIZES];
    const u8* const sizes = &sizes_[total * width];
    if (scorer_.is_a_sum())
      for (int bag = 0; bag < width; bag++) scores[bag] += even_cut[sizes[bag]];
    else
      for (int bag = 0; bag < width; bag++)
        scores[bag] = std::max(scores[bag], even_cut[sizes[bag]]);
  }
}

}  // namespace pegwise
