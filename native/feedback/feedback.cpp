#include "feedback/feedback.hpp"

#include <stdexcept>

namespace pegwise {
namespace {

Reply black_white(const u8* secret, const u8* guess, int pegs) {
  const auto [black, shared] = counts_of(secret, guess, pegs);
  return black << 8 | (shared - black);
}

Reply black(const u8* secret, const u8* guess, int pegs) {
  return counts_of(secret, guess, pegs).black;
}

Reply total(const u8* secret, const u8* guess, int pegs) {
  return counts_of(secret, guess, pegs).shared;
}

// Absent, elsewhere and right are the digits 0, 1 and 2, five to a byte and the first peg lowest.
Reply mark_at(int peg, int digit) {
  static constexpr Reply POWERS[] = {1, 3, 9, 27, 81};
  return digit * POWERS[peg % 5] << peg / 5 * 8;
}

Reply positions(const u8* secret, const u8* guess, int pegs) {
  u8 spare[256];
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]] = spare[guess[peg]] = 0;
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]] += secret[peg] != guess[peg];
  Reply reply = 0;
  for (int peg = 0; peg < pegs; peg++) {
    const bool is_right = secret[peg] == guess[peg], is_elsewhere = !is_right && spare[guess[peg]];
    spare[guess[peg]] -= is_elsewhere;
    reply += mark_at(peg, 2 * is_right + is_elsewhere);
  }
  return reply;
}

// A common slip: a white for each guess peg that is not black and occurs in the secret.
Reply whites_per_guess_peg(const u8* secret, const u8* guess, int pegs) {
  Reply reply = 0;
  for (int peg = 0; peg < pegs; peg++)
    reply += secret[peg] == guess[peg] ? 1 << 8 : std::count(secret, secret + pegs, guess[peg]) > 0;
  return reply;
}

// The same slip with marks.
Reply yellows_per_guess_peg(const u8* secret, const u8* guess, int pegs) {
  Reply reply = 0;
  for (int peg = 0; peg < pegs; peg++)
    reply += mark_at(
        peg, (secret[peg] == guess[peg]) + (std::count(secret, secret + pegs, guess[peg]) > 0));
  return reply;
}

int bytes_of_marks(int pegs) { return (pegs + 4) / 5; }
int one_byte(int) { return 1; }
int two_bytes(int) { return 2; }

// A lone peg that is not right has no other place to go.
int losing_marks(int pegs) {
  int replies = 1;
  for (int peg = 0; peg < std::min(pegs, 16); peg++) replies *= 3;
  return replies - pegs - 1;
}

const Feedback RULES[] = {
    {"black-white", black_white, two_bytes, [](int pegs) { return count_counts(pegs) - 2; }, true,
     true},
    {"black", black, one_byte, [](int pegs) { return pegs; }, true, false},
    {"total", total, one_byte, [](int pegs) { return pegs + (pegs > 1); }, false, true},
    {"positions", positions, bytes_of_marks, losing_marks, false, false, false, true},
    {"whites-per-guess-peg", whites_per_guess_peg, two_bytes, count_counts, true, true, true},
    {"yellows-per-guess-peg", yellows_per_guess_peg, bytes_of_marks, losing_marks},
};

}  // namespace

const Feedback& feedback_named(std::string_view name) {
  for (const Feedback& feedback : RULES)
    if (name == feedback.name) return feedback;
  throw std::invalid_argument("no such feedback");
}

}  // namespace pegwise
