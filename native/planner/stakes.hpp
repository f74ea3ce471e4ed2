// A game whose secrets differ in weight, or that can be lost, as the planner sees it.
#pragma once

#include <limits>

#include "feedback/feedback.hpp"
#include "platform/stop.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

// What some secrets have ahead of them. Both figures are sums of weights.
struct Outlook {
  double guesses = 0;  // still to come, where a lost game has one more than the limit allows
  double lost = 0;

  Outlook operator+(Outlook more) const { return {guesses + more.guesses, lost + more.lost}; }
};

constexpr double INFINITE = std::numeric_limits<double>::infinity();
constexpr Outlook HOPELESS{INFINITE, INFINITE};  // any other is better

// A secret that may be left.
struct Secret {
  const u8* code;
  double weight;    // those of a game add up to one
  bool is_shunned;  // it may be guessed only where every other secret is too
};

// The rules and the secrets, and the work that a search of them may do.
struct Stakes {
  const Space space;
  const Feedback& feedback;
  const Kernels& kernels;
  const bool hard;
  const double price_of_loss;  // in guesses; if it is infinite, the fewest losses come first
  const double least_share;    // of the heaviest secret's weight; a lighter one is only a probe
  StopFlag stop{};
  // In about nanoseconds. If the allowance is above zero, the search stops once that is spent.
  u64 allowance = 0;
  std::atomic<u64> spent{0};  // another thread may read it

  // An outlook as one number, for sharing out effort. It is exact only if a loss has a price.
  double cost(Outlook outlook) const {
    return outlook.guesses + std::min(price_of_loss, DEAREST_LOSS) * outlook.lost;
  }

  // Whether one outlook is better than the other, by more than rounding.
  bool is_better(Outlook a, Outlook b) const {
    if (price_of_loss < INFINITE) return is_less(cost(a), cost(b));
    return is_less(a.lost, b.lost) || (!is_less(b.lost, a.lost) && is_less(a.guesses, b.guesses));
  }

  // Charges a step. Throws Stopped if the search must end.
  void spend(u64 work) {
    stop.throw_if_set();
    const u64 total = spent.load(std::memory_order_relaxed) + work;
    spent.store(total, std::memory_order_relaxed);
    if (allowance && total > allowance) throw Stopped{};
  }

 private:
  static constexpr double DEAREST_LOSS = 1e9, ROUNDING = 1e-12;
  static bool is_less(double a, double b) { return a < b * (1 - ROUNDING); }
};

}  // namespace pegwise
