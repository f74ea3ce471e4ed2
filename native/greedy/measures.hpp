// Ways to judge a guess by the sizes of its parts alone. The winning part counts like any other.
#pragma once

#include <cmath>

#include "codes.hpp"

namespace pegwise {

// What a one-step strategy makes least. _native.pyi says what each is.
enum class Measure { LARGEST, MINUS_PARTS, SQUARES, N_LOG_N, N_LOG_N_LESS_WIN };

using Measurement = std::int64_t;  // of a guess, by some measure; the lower the better

constexpr int MAX_RANKED_SECRETS = 1 << 20;

// Applies one measure, in integers, to the parts of sets of up to `most_secrets`.
class Measurer {
 public:
  Measurer(Measure measure, int most_secrets)
      : measure_(measure), terms_(most_secrets + SPARE_TERMS) {
    // Logarithms are sums over prime factors, so that equal products give equal values exactly.
    const bool is_entropy = measure >= Measure::N_LOG_N;
    const Measurement end = Measurement(terms_.size());
    for (Measurement prime = 2; is_entropy && prime < end; prime++) {
      if (terms_[prime]) continue;
      const Measurement log = std::llround(std::log(double(prime)) * ONE);
      for (Measurement power = prime; power < end; power *= prime)
        for (Measurement size = power; size < end; size += power) terms_[size] += log;
    }
    for (Measurement size = 1; size < end; size++)
      terms_[size] = is_entropy                    ? size * terms_[size]
                     : measure == Measure::SQUARES ? size * size
                     : measure == Measure::LARGEST ? size
                                                   : -1;
    tolerance_ = is_entropy ? Measurement(TOLERANCE * ONE) : 0;
    bonus_ = measure == Measure::N_LOG_N_LESS_WIN ? terms_[2] : 0;
  }

  int most_secrets() const { return int(terms_.size()) - SPARE_TERMS; }
  bool is_a_sum() const { return measure_ != Measure::LARGEST; }  // over the parts
  bool beats(Measurement a, Measurement b) const { return a < b - tolerance_; }

  // The measurement of a guess whose parts have these sizes.
  Measurement of(const int* sizes, int count, bool is_candidate) const {
    Measurement value = 0;
    if (measure_ == Measure::LARGEST)
      for (int i = 0; i < count; i++) value = std::max<Measurement>(value, sizes[i]);
    else
      for (int i = 0; i < count; i++) value += terms_[sizes[i]];
    return value - bonus_ * is_candidate;
  }

  // The least measurement of a guess that has a part of `largest` (which may be 0) and cuts the
  // other secrets into at most `parts`. Every measure here is least for an even cut.
  Measurement ideal(int secrets, int largest, int parts, bool is_candidate) const {
    assert(largest <= secrets && secrets <= most_secrets() && parts > 0);
    const int rest = secrets - largest, small = rest / parts, larger = rest % parts;
    if (measure_ == Measure::LARGEST) return std::max(largest, small + (larger > 0));
    return terms_[largest] + larger * terms_[small + 1] + (parts - larger) * terms_[small] -
           bonus_ * is_candidate;
  }

 private:
  // The logarithms' fixed point, with which n ln n fits up to MAX_RANKED_SECRETS.
  static constexpr double ONE = double(Measurement{1} << 38);
  static constexpr double TOLERANCE = 1e-9;  // sums of logarithms that are closer than this tie
  // For a size of zero, and for those past the largest that `ideal` and the bonus read.
  static constexpr int SPARE_TERMS = 3;

  Measure measure_;
  std::vector<Measurement> terms_;  // by size
  Measurement tolerance_, bonus_;   // the bonus is for a guess that can win
};

}  // namespace pegwise
