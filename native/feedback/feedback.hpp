// What the code maker tells. src/pegwise/core/feedback.py has the same rules and numbers.
#pragma once

#include <string_view>

#include "codes.hpp"

namespace pegwise {

// A number that only its feedback rule can read. A win is no reply: it is guessing the secret.
using Reply = u64;

// Blacks, and blacks and whites together.
struct Counts {
  int black, shared;

  // Numbers them 0, 1, 2... by `shared`, then by `black`.
  int number() const { return shared * (shared + 1) / 2 + black; }
};

constexpr int count_counts(int pegs) { return (pegs + 1) * (pegs + 2) / 2; }

// Renaming symbols or moving pegs, in every code alike, must not change how a guess cuts a set.
struct Feedback {
  const char* name;
  Reply (*score)(const u8* secret, const u8* guess, int pegs);
  int (*reply_bytes)(int pegs);
  int (*count_losing)(int pegs);  // no guess has more losing parts

  // The rest opens quicker paths. A rule that sets none of it is scored a pair at a time.
  bool tells_black = false, tells_shared = false;  // the reply holds these counts and no more
  bool counts_every_use = false;  // one of a symbol in the secret answers all its uses
  bool tells_marks = false;       // the reply is that of Kernels::score_marks

  bool is_of_counts() const { return (tells_black || tells_shared) && !counts_every_use; }
  bool ignores_order() const { return is_of_counts() && !tells_black; }
  bool sees_each_peg_alone() const { return is_of_counts() && !tells_shared; }

  Reply of(Counts counts) const {
    if (tells_black && tells_shared) return counts.black << 8 | (counts.shared - counts.black);
    return tells_black ? counts.black : counts.shared;
  }

  // The counts of a reply, or -1 for one that is not told, or is outside the mask.
  Counts counts_in(Reply reply, Reply mask) const {
    const int high = int(reply >> 8), low = int(reply & 255);
    if (tells_black && tells_shared) return {high, mask & 255 ? high + low : -1};
    return tells_black ? Counts{low, -1} : Counts{-1, low};
  }
};

const Feedback& feedback_named(std::string_view name);

inline Counts counts_of(const u8* secret, const u8* guess, int pegs) {
  u8 spare[256];
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]] = spare[guess[peg]] = 0;
  int black = 0, shared = 0;
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]]++;
  for (int peg = 0; peg < pegs; peg++) {
    const bool is_shared = spare[guess[peg]] > 0;
    spare[guess[peg]] -= is_shared;
    shared += is_shared;
    black += secret[peg] == guess[peg];
  }
  return {black, shared};
}

}  // namespace pegwise
