// What the code maker tells. The Python package has the same rules, names and numbers.
#pragma once

#include <string_view>

#include "codes.hpp"

namespace pegwise {

// A reply, as a number that only its feedback rule can read. A win is no reply: it is guessing the
// secret.
using ReplyNumber = u64;

// The blacks of a guess, and the symbols that it shares with the secret: blacks and whites
// together.
struct Counts {
  int black, shared;

  // Numbers them 0, 1, 2... by `shared`, then by `black`.
  int number() const { return shared * (shared + 1) / 2 + black; }
};

// How many values Counts::number takes on so many pegs.
constexpr int count_counts(int pegs) { return (pegs + 1) * (pegs + 2) / 2; }

// A rule for scoring a guess. A new one is one entry in feedback.cpp, with the first four fields.
// Symmetry relies on two things that every rule must keep to:
// - Renaming symbols or moving pegs, in every code alike, does not change how a guess cuts a set.
// - Symbols that the secret lacks are all alike: one in place of another changes no reply.
struct Feedback {
  const char* name;
  ReplyNumber (*score)(const u8* secret, const u8* guess, int pegs);
  int (*reply_bytes)(int pegs);   // every reply fits in so many, which are fewer than eight
  int (*count_losing)(int pegs);  // no guess has more losing parts

  // The rest opens quicker paths. A rule that sets none of it is scored a pair at a time.
  bool tells_black = false, tells_shared = false;  // the reply holds these counts and no more
  bool counts_every_use = false;  // one of a symbol in the secret answers all its uses
  bool tells_marks = false;       // the reply is that of Kernels::score_marks

  // Whether the reply follows from `counts_of`. It is then the same whichever code is the secret.
  bool is_of_counts() const { return (tells_black || tells_shared) && !counts_every_use; }
  bool is_black_and_white() const { return is_of_counts() && tells_black && tells_shared; }
  bool ignores_order() const { return is_of_counts() && !tells_black; }
  bool sees_each_peg_alone() const { return is_of_counts() && !tells_shared; }

  // The reply that tells these counts. With both, the blacks are the high byte and whites the low.
  ReplyNumber reply_of(Counts counts) const {
    if (tells_black && tells_shared) return counts.black << 8 | (counts.shared - counts.black);
    return tells_black ? counts.black : counts.shared;
  }

  // The counts of a reply, or -1 for one that is not told, or is outside the mask.
  Counts counts_in(ReplyNumber reply, ReplyNumber mask) const {
    const int high = int(reply >> 8), low = int(reply & MAX_BYTE);
    if (tells_black && tells_shared) return {high, mask & MAX_BYTE ? high + low : -1};
    return tells_black ? Counts{low, -1} : Counts{-1, low};
  }
};

// The rule of that name. Throws std::invalid_argument if there is none.
const Feedback& feedback_named(std::string_view name);

// The counts of one guess against one secret, where each peg is matched once at most.
inline Counts counts_of(const u8* secret, const u8* guess, int pegs) {
  u8 spare[BYTE_VALUES];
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
