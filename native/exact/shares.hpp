// How the gap between a guess's bound and its budget is shared among its parts.
#pragma once

#include <cmath>

#include "exact/problem.hpp"

namespace pegwise {

// The rule for one problem. Any rule gives the same costs, but a part that is asked for a little
// too much takes many times as long. Each was fitted to the measured time of raising bounds.
// Square roots are the only inexact step, and every machine rounds them alike.
class Shares {
 public:
  explicit Shares(const Problem& problem)
      : step_(problem.prices.steepest_rise()),
        is_flatter_(problem.bags && step_ == 1),
        full_size_(is_flatter_ ? problem.thresholds.full_size : 0) {}

  // The share of a part of this size, relative to others.
  Cost weight(int size) const {
    if (!is_flatter_) return size;
    if (!full_size_) return Cost(SCALE * std::sqrt(size * std::sqrt(size)));
    // The look-ahead is nearly exact for a small part, and misses most in one that is just full.
    // Past that it counts the overflow, and misses about the same until a further turn fills up.
    const double fullness = double(size) / full_size_, next = fullness / FULL_AGAIN;
    const double share = fullness < 1 ? fullness * fullness * std::sqrt(std::sqrt(fullness))
                                      : 1 + std::min(next * next * next, MOST_FOR_SIZE);
    return 1 + Cost(FINE_SCALE * share);
  }

  // The bound that a part should be raised to from this one. Its weight is one of those that add up
  // to `open`. Only in the first round may it be asked for nothing.
  Cost target(Cost bound, Cost gap, Cost weight, Cost open, bool is_first_round) const {
    assert(gap > 0 && 0 < weight && weight <= open);
    if (weight == open) return bound + gap;
    // Half a steep step is as hard to prove as a whole one.
    if (step_ > 1 && gap > step_ / 2)
      return (bound / step_ + divide_up((gap + step_ / 2) / step_ * weight, open)) * step_;
    if (full_size_ && is_first_round) return bound + (gap * weight + open / 2) / open;
    return bound + divide_up(gap * weight, open);
  }

 private:
  // So that the weights of small parts still differ as integers, and a gap times a weight fits one.
  static constexpr double SCALE = 4, FINE_SCALE = 1 << 12, MOST_FOR_SIZE = 1 << 10;
  static constexpr double FULL_AGAIN = 9;  // times the full size

  static Cost divide_up(Cost a, Cost b) { return (a + b - 1) / b; }

  const Cost step_;
  const bool is_flatter_;  // a large part's bound already has most of what comes cheaply
  const int full_size_;
};

}  // namespace pegwise
