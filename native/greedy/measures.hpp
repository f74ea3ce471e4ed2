// Ways to judge a guess by the sizes of its parts alone. The winning part counts like any other.
#pragma once

#include <algorithm>
#include <cmath>

#include "codes.hpp"

namespace pegwise {

enum class Measure { LARGEST, MINUS_PARTS, SQUARES, N_LOG_N, N_LOG_N_LESS_WIN };

using Score = std::int64_t;  // the lower the better

class Scorer {
 public:
  Scorer(Measure measure, int most_secrets) : measure_(measure), terms_(most_secrets + 3) {
    // Logarithms are sums over prime factors, so that equal products give equal scores exactly.
    const bool is_entropy = measure >= Measure::N_LOG_N;
    const Score end = Score(terms_.size());
    for (Score prime = 2; is_entropy && prime < end; prime++) {
      if (terms_[prime]) continue;
      const Score log = std::llround(std::log(double(prime)) * ONE);
      for (Score power = prime; power < end; power *= prime)
        for (Score size = power; size < end; size += power) terms_[size] += log;
    }
    for (Score size = 1; size < end; size++)
      terms_[size] = is_entropy                    ? size * terms_[size]
                     : measure == Measure::SQUARES ? size * size
                     : measure == Measure::LARGEST ? size
                                                   : -1;
    tolerance_ = is_entropy ? Score(1e-9 * ONE) : 0;
    bonus_ = measure == Measure::N_LOG_N_LESS_WIN ? terms_[2] : 0;
  }

  int most_secrets() const { return int(terms_.size()) - 3; }
  bool is_a_sum() const { return measure_ != Measure::LARGEST; }  // over the parts
  bool beats(Score a, Score b) const { return a < b - tolerance_; }

  Score of(const int* sizes, int count, bool is_candidate) const {
    Score score = 0;
    if (measure_ == Measure::LARGEST)
      for (int i = 0; i < count; i++) score = std::max<Score>(score, sizes[i]);
    else
      for (int i = 0; i < count; i++) score += terms_[sizes[i]];
    return score - bonus_ * is_candidate;
  }

  // The least score of a guess that has a part of `largest` (which may be 0) and cuts the other
  // secrets into at most `parts`. Every measure here is least for an even cut.
  Score ideal(int secrets, int largest, int parts, bool is_candidate) const {
    const int rest = secrets - largest, small = rest / parts, larger = rest % parts;
    if (measure_ == Measure::LARGEST) return std::max(largest, small + (larger > 0));
    return terms_[largest] + larger * terms_[small + 1] + (parts - larger) * terms_[small] -
           bonus_ * is_candidate;
  }

 private:
  static constexpr double ONE = double(Score{1} << 38);  // n ln n fits up to MAX_RANKED_SECRETS

  Measure measure_;
  std::vector<Score> terms_;  // by size
  Score tolerance_, bonus_;
};

constexpr int MAX_RANKED_SECRETS = 1 << 20;

}  // namespace pegwise
