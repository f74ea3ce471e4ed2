// Leaves out the bags whose guesses would score too poorly even if they cut each total evenly.
#pragma once

#include "exact/bags.hpp"
#include "greedy/measures.hpp"

namespace pegwise {

class BagFilter {
 public:
  BagFilter(const Kernels& kernels, const Scorer& scorer, int pegs)
      : kernels_(kernels), scorer_(scorer), pegs_(pegs) {}

  // The ascending guesses among which are all that cannot win, and score better than the bar.
  // Null if they are too many to be worth listing. The bags must know every guess as a secret.
  const std::vector<Id>* keep(const Bags& bags, const Codes& guesses, const Codes& set, Score bar);

 private:
  void score_bags(int width);

  const Kernels& kernels_;
  const Scorer& scorer_;
  const int pegs_;
  std::vector<Score> even_cuts_;  // by total, then by the secrets that have it
  std::vector<Score> scores_;     // by bag
  std::vector<const u8*> rows_;
  std::vector<u8> weights_, sizes_;
  std::vector<u64> is_kept_;
  std::vector<Id> kept_;
};

}  // namespace pegwise
