// Wordle's hard mode: what the marks so far demand of every later guess.
#pragma once

#include <array>
#include <cstring>
#include <optional>

#include "codes.hpp"

namespace pegwise {

// The greens that a guess must keep, and the symbols that it must have. Every secret that is left
// meets them, so they never ask for more symbols than there are pegs.
struct Demands {
  static constexpr u8 NONE = MAX_SYMBOLS;
  using Symbols = std::array<u8, MAX_CODE_BYTES>;

  Symbols greens;  // by peg
  Symbols copies;  // each symbol as often as it is needed, greens included; ascending, then NONE

  Demands() { greens.fill(NONE), copies.fill(NONE); }

  bool are_none() const { return copies[0] == NONE; }
  bool operator==(const Demands& other) const { return !std::memcmp(this, &other, sizeof(*this)); }

  // Whether a guess that starts with these `length` symbols can be completed to meet them.
  bool allow(const u8* guess, int length, int pegs) const {
    for (int peg = 0; peg < length; peg++)
      if (greens[peg] != NONE && greens[peg] != guess[peg]) return false;
    int free_pegs = pegs - length;
    for (int i = 0; i < pegs && copies[i] != NONE; i++)
      if (count(guess, length, copies[i]) <= count(copies.data(), i, copies[i]) && !free_pegs--)
        return false;
    return true;
  }
  bool are_met_by(const u8* guess, int pegs) const { return allow(guess, pegs, pegs); }

  // The demands once the guess has been marked against this secret, which meets them. Secrets that
  // give the same marks give the same demands.
  Demands after(const u8* guess, const u8* secret, int pegs) const {
    Demands next = *this;
    for (int peg = 0; peg < pegs; peg++) {
      const u8 symbol = secret[peg];
      if (guess[peg] == symbol) next.greens[peg] = symbol;
      const int earlier = count(secret, peg, symbol);
      if (count(guess, pegs, symbol) > earlier && count(copies.data(), pegs, symbol) <= earlier)
        next.add_copy(symbol);
    }
    return next;
  }

  // The same of relabelled codes, in which each peg takes the symbol of its source, renamed.
  Demands relabelled(const u8* source, const u8* renamed, int pegs) const {
    Demands image;
    for (int peg = 0; peg < pegs; peg++) {
      if (greens[source[peg]] != NONE) image.greens[peg] = renamed[greens[source[peg]]];
      if (copies[peg] != NONE) image.add_copy(renamed[copies[peg]]);
    }
    return image;
  }

  // Demands one more of the symbol.
  void add_copy(u8 symbol) {
    for (int i = 0; symbol != NONE; i++)
      if (symbol < copies[i]) std::swap(symbol, copies[i]);
  }

  // A well-stirred number for them. Each seed gives another.
  u64 hash(int pegs, u64 seed) const {
    for (int at = 0; at < pegs; at += sizeof(u64))
      for (const Symbols* symbols : {&greens, &copies}) {
        u64 word;
        std::memcpy(&word, &(*symbols)[at], sizeof(word));
        seed = stir(seed + GOLDEN_STEP + word);
      }
    return seed;
  }

 private:
  static int count(const u8* symbols, int length, u8 symbol) {
    int times = 0;
    for (int i = 0; i < length; i++) times += symbols[i] == symbol;
    return times;
  }
};

// The demands in hard mode, and nothing in any other game.
using MaybeDemands = std::optional<Demands>;

inline const Demands* or_null(const MaybeDemands& demands) { return demands ? &*demands : nullptr; }

// As Demands::after, in any game.
inline MaybeDemands demands_after(const MaybeDemands& demands, const u8* guess, const u8* secret,
                                  int pegs) {
  if (!demands) return std::nullopt;
  return demands->after(guess, secret, pegs);
}

}  // namespace pegwise
