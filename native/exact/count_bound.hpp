// What opening with a guess costs at least, from its number of parts and their overflow.
#pragma once

#include "exact/prices.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

// The count bound for the guesses of one set. A part's first secret takes one more guess, the next
// `branching` two, and the overflow three. For the kernels, the bound of a guess that cannot win is
// a one-byte penalty.
class CountBound {
 public:
  CountBound() = default;
  // No guess has more losing parts than `branching`. Each guess's overflow is counted from what all
  // have in common.
  CountBound(const Prices& prices, int secrets, int turn, int branching, Cost budget,
             int common_overflow = 0)
      : branching_(branching),
        per_win_(prices[turn + 3] - prices[turn + 1]),
        per_part_(prices[turn + 3] - prices[turn + 2]),
        per_overflow_(prices[turn + 4] - prices[turn + 3]),
        base_(prices.by_parts(secrets, turn, false, branching) + per_overflow_ * common_overflow) {
    assert(per_win_ >= per_part_ && per_part_ >= 0 && per_overflow_ >= 0);
    // Count in the smaller price step, unless that cannot reach the budget.
    const auto [smaller, larger] = std::minmax(per_part_, per_overflow_);
    unit_ = std::max<Cost>(1, base_ + MAX_BYTE * smaller >= budget ? smaller : larger);
  }

  int room() const { return branching_ + 1; }  // of a part, before it overflows
  bool minds_overflow() const { return per_overflow_ > 0; }

  // The bound of a guess with so many losing parts and so much overflow.
  Cost of(bool is_candidate, int parts, int overflow) const {
    return base_ - per_win_ * is_candidate + per_part_ * std::max(0, branching_ - parts) +
           per_overflow_ * overflow;
  }

  // The least overflow, up to a byte, with which such a guess reaches the budget.
  int overflow_for(bool is_candidate, int parts, Cost budget) const {
    const Cost gap = budget - of(is_candidate, parts, 0);
    if (gap <= 0) return 0;
    return int(std::min<Cost>((gap + per_overflow_ - 1) / per_overflow_, MAX_BYTE));
  }

  // A bound for every guess that cannot win and has this penalty.
  Cost of_penalty(int penalty) const { return base_ + unit_ * penalty; }

  // The least penalty that reaches the budget. It may be past a byte.
  int penalty_for(Cost budget) const {
    return int(std::clamp<Cost>((budget - base_ + unit_ - 1) / unit_, 0, MAX_BYTE + 1));
  }

  // Sets the penalty of each of so many guesses.
  void weigh(const Kernels& kernels, const u8* parts, const u8* overflow, int width,
             u8* penalties) const {
    auto weight = [&](Cost step) { return int(std::min<Cost>(MAX_BYTE, step / unit_)); };
    kernels.weigh(parts, overflow, width, branching_, weight(per_part_), weight(per_overflow_),
                  penalties);
  }

 private:
  int branching_ = 0;
  Cost per_win_ = 0, per_part_ = 0, per_overflow_ = 0, base_ = 0, unit_ = 1;
};

}  // namespace pegwise
