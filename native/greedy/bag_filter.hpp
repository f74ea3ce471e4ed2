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
                              Measurement bar);

 private:
  void measure_bags(int width);

  const Kernels& kernels_;
  const Measurer& measurer_;
  const int pegs_;
  std::vector<Measurement> even_cuts_;  // by total, then by the secrets that have it
  std::vector<Measurement> ideals_;     // by bag: none of its guesses does better
  std::vector<const u8*> rows_;
  std::vector<u8> weights_, sizes_;
  std::vector<u64> is_kept_;
  std::vector<Id> kept_;
};

}  // namespace pegwise
