// Leaves out the bags whose guesses would measure too poorly even if they cut each total evenly.
#pragma once

#include "exact/bags.hpp"
#include "greedy/measures.hpp"

namespace pegwise {

// One thread's working space for that.
class BagFilter {
 public:
  BagFilter(const Kernels& kernels, const Measurer& measurer, int pegs)
      : kernels_(kernels), measurer_(measurer), pegs_(pegs) {}

  // The ascending guesses among which are all that cannot win, and beat the bar.
  // Null if they are too many to be worth listing. The bags must know every guess as a secret.
  const std::vector<Id>* keep(const Bags& bags, const Codes& guesses, const Codes& set,
                              Measurement bar) {
    const int size = set.size(), count = guesses.size(), width = bags.width();
    rows_.resize(size), own_bags_.resize(size);
    for (int i = 0; i < size; i++) {
      const int id = guesses.find(set[i]);
      if (id < 0) return nullptr;
      rows_[i] = bags.totals(own_bags_[i] = u16(bags.bag_of(Id(id))));
    }
    weights_.resize(size, 1);
    sizes_.resize(width * (pegs_ + 1));
    kernels_.count_totals({rows_.data(), size, 0}, own_bags_.data(), weights_.data(), width, pegs_,
                          sizes_.data());
    measure_bags(width);

    std::int64_t columns = 0;
    for (int bag = 0; bag < width; bag++)
      columns += measurer_.beats(ideals_[bag], bar) * (bags.starts[bag + 1] - bags.starts[bag]);
    if (columns * (size + LISTING_COST_OF_KEPT) > std::int64_t(count) * size) return nullptr;
    // Ties go to the least code, so the guesses must ascend.
    is_kept_.assign(count / 64 + 1, 0);
    for (int bag = 0; bag < width; bag++)
      if (measurer_.beats(ideals_[bag], bar))
        for (int column = bags.starts[bag]; column < bags.starts[bag + 1]; column++)
          is_kept_[bags.guess_at[column] / 64] |= u64{1} << bags.guess_at[column] % 64;
    kept_.clear();
    for (std::size_t word = 0; word < is_kept_.size(); word++)
      for (u64 bits = is_kept_[word]; bits; bits &= bits - 1)
        kept_.push_back(Id(64 * word + __builtin_ctzll(bits)));
    return &kept_;
  }

 private:
  // Listing a guess takes as long as scoring it this often.
  static constexpr int LISTING_COST_OF_KEPT = 30;

  // Sets each bag's ideal: the secrets of each total, cut evenly among the blacks that they can
  // earn.
  void measure_bags(int width) {
    if (even_cuts_.empty())
      for (int total = 0; total <= pegs_; total++)
        for (int size = 0; size < BYTE_VALUES; size++)
          even_cuts_.push_back(measurer_.ideal(std::min(size, measurer_.most_secrets()), 0,
                                               total < pegs_ ? total + 1 : pegs_ - 1, false));
    ideals_.assign(width, 0);
    Measurement* const ideals = ideals_.data();
    for (int total = 0; total <= pegs_; total++) {
      const Measurement* const even_cut = &even_cuts_[total * BYTE_VALUES];
      const u8* const sizes = &sizes_[total * width];
      if (measurer_.is_a_sum())
        for (int bag = 0; bag < width; bag++) ideals[bag] += even_cut[sizes[bag]];
      else
        for (int bag = 0; bag < width; bag++)
          ideals[bag] = std::max(ideals[bag], even_cut[sizes[bag]]);
    }
  }

  const Kernels& kernels_;
  const Measurer& measurer_;
  const int pegs_;
  std::vector<Measurement> even_cuts_;  // by total, then by the secrets that have it
  std::vector<Measurement> ideals_;     // by bag: none of its guesses does better
  std::vector<const u8*> rows_;
  std::vector<u16> own_bags_;
  std::vector<u8> weights_, sizes_;
  std::vector<u64> is_kept_;
  std::vector<Id> kept_;
};

}  // namespace pegwise
