#include "feedback/feedback.hpp"

#include "simd/kernels.hpp"

namespace pegwise {
namespace {

ReplyNumber black_white(const u8* secret, const u8* guess, int pegs) {
  const auto [black, shared] = counts_of(secret, guess, pegs);
  return black << 8 | (shared - black);
}

ReplyNumber black(const u8* secret, const u8* guess, int pegs) {
  return counts_of(secret, guess, pegs).black;
}

ReplyNumber total(const u8* secret, const u8* guess, int pegs) {
  return counts_of(secret, guess, pegs).shared;
}

// What one peg's mark adds to a reply. Absent, elsewhere and right are the digits 0, 1 and 2, with
// the first peg lowest.
ReplyNumber mark_at(int peg, int digit) {
  static constexpr ReplyNumber POWERS[MARKS_PER_BYTE] = {1, 3, 9, 27, 81};
  return digit * POWERS[peg % MARKS_PER_BYTE] << peg / MARKS_PER_BYTE * 8;
}

// Greens come first; then yellows go from left to right while unmatched copies last.
ReplyNumber positions(const u8* secret, const u8* guess, int pegs) {
  u8 spare[BYTE_VALUES];
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]] = spare[guess[peg]] = 0;
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]] += secret[peg] != guess[peg];
  ReplyNumber reply = 0;
  for (int peg = 0; peg < pegs; peg++) {
    const bool is_right = secret[peg] == guess[peg], is_elsewhere = !is_right && spare[guess[peg]];
    spare[guess[peg]] -= is_elsewhere;
    reply += mark_at(peg, 2 * is_right + is_elsewhere);
  }
  return reply;
}

// A common slip: a white for each guess peg that is not black and occurs in the secret.
ReplyNumber whites_per_guess_peg(const u8* secret, const u8* guess, int pegs) {
  ReplyNumber reply = 0;
  for (int peg = 0; peg < pegs; peg++)
    reply += secret[peg] == guess[peg] ? 1 << 8 : std::count(secret, secret + pegs, guess[peg]) > 0;
  return reply;
}

// The same slip with marks.
ReplyNumber yellows_per_guess_peg(const u8* secret, const u8* guess, int pegs) {
  ReplyNumber reply = 0;
  for (int peg = 0; peg < pegs; peg++)
    reply += mark_at(
        peg, (secret[peg] == guess[peg]) + (std::count(secret, secret + pegs, guess[peg]) > 0));
  return reply;
}

int bytes_of_marks(int pegs) { return (pegs + MARKS_PER_BYTE - 1) / MARKS_PER_BYTE; }
int one_byte(int) { return 1; }
int two_bytes(int) { return 2; }

// All rows of marks but the win and those with one peg elsewhere and the rest right. Under the
// slip, a guess that repeats a symbol can earn those, but then it can earn far fewer of the others.
int losing_marks(int pegs) {
  constexpr int ENOUGH_PEGS = 16;  // for more replies than any set has secrets
  int replies = 1;
  for (int peg = 0; peg < std::min(pegs, ENOUGH_PEGS); peg++) replies *= 3;
  return replies - pegs - 1;
}

const Feedback RULES[] = {
    {.name = "black-white",
     .score = black_white,
     .reply_bytes = two_bytes,
     // Neither the win, nor one white with the rest black.
     .count_losing = [](int pegs) { return count_counts(pegs) - 2; },
     .tells_black = true,
     .tells_shared = true},
    {.name = "black",
     .score = black,
     .reply_bytes = one_byte,
     .count_losing = [](int pegs) { return pegs; },
     .tells_black = true},
    {.name = "total",
     .score = total,
     .reply_bytes = one_byte,
     // An anagram earns a full total and loses, but a single peg has none.
     .count_losing = [](int pegs) { return pegs > 1 ? pegs + 1 : 1; },
     .tells_shared = true},
    {.name = "positions",
     .score = positions,
     .reply_bytes = bytes_of_marks,
     .count_losing = losing_marks,
     .tells_marks = true},
    {.name = "whites-per-guess-peg",
     .score = whites_per_guess_peg,
     .reply_bytes = two_bytes,
     .count_losing = count_counts,
     .tells_black = true,
     .tells_shared = true,
     .counts_every_use = true},
    {.name = "yellows-per-guess-peg",
     .score = yellows_per_guess_peg,
     .reply_bytes = bytes_of_marks,
     .count_losing = losing_marks},
};

}  // namespace

const Feedback& feedback_named(std::string_view name) {
  for (const Feedback& feedback : RULES)
    if (name == feedback.name) return feedback;
  throw std::invalid_argument("no such feedback");
}

}  // namespace pegwise
