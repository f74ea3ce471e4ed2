// Rules and codes as the native code sees them: symbols are the numbers 0, 1, 2...
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

namespace pegwise {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr int MAX_PEGS = 32;
constexpr int MAX_SYMBOLS = 255;
constexpr int NO_SYMBOL = -1;

// Which codes may be guessed. Secrets are always handed over as a list.
struct Space {
  int pegs;
  int symbols;            // the blank included
  bool distinct = false;  // no symbol but the blank may repeat
  int barred_lead = NO_SYMBOL;
  int blank = NO_SYMBOL;

  // Renaming the other symbols, or moving the other pegs, turns legal guesses into legal guesses.
  bool is_renamable(int symbol) const { return symbol != barred_lead && symbol != blank; }
  int first_movable_peg() const { return barred_lead == NO_SYMBOL ? 0 : 1; }
};

// Codes of one length, stored end to end.
struct Codes {
  int pegs;
  std::vector<u8> symbols;

  explicit Codes(int pegs_) : pegs(pegs_) {}
  int size() const { return int(symbols.size() / pegs); }
  const u8* operator[](std::size_t index) const { return symbols.data() + index * pegs; }
  void push_back(const u8* code) { symbols.insert(symbols.end(), code, code + pegs); }
};

struct Reply {
  int black, white;

  // Numbers the replies 0, 1, 2... by their count of black and white together, then of black.
  int number() const { return (black + white) * (black + white + 1) / 2 + black; }
};

constexpr int count_replies(int pegs) { return (pegs + 1) * (pegs + 2) / 2; }

inline Reply score(const u8* secret, const u8* guess, int pegs) {
  static thread_local u8 spare[256];  // all zero between calls
  int black = 0, shared = 0;
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]]++;
  for (int peg = 0; peg < pegs; peg++) {
    const bool is_shared = spare[guess[peg]] > 0;
    spare[guess[peg]] -= is_shared;
    shared += is_shared;
    black += secret[peg] == guess[peg];
  }
  for (int peg = 0; peg < pegs; peg++) spare[secret[peg]] = 0;
  return {black, shared - black};
}

// A strategy in preorder. Each node is its depth, the reply that leads to it, and its guess.
struct Tree {
  std::vector<u8> bytes;

  void add(int depth, Reply reply, const u8* guess, int pegs) {
    bytes.insert(bytes.end(), {u8(depth), u8(reply.black), u8(reply.white)});
    bytes.insert(bytes.end(), guess, guess + pegs);
  }
};

// Thrown out of a computation that was asked to stop.
struct Stopped : std::exception {};

struct StopFlag {
  std::atomic<bool> is_set{false};

  void throw_if_set() const {
    if (is_set.load(std::memory_order_relaxed)) throw Stopped{};
  }
};

// Stirs the bits of a number, so that sums of the results tell collections apart.
inline u64 stir(u64 value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace pegwise
