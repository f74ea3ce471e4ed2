// Codes as the native code sees them: symbols are the numbers 0, 1, 2...
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace pegwise {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr int MAX_BYTE = 255, BYTE_VALUES = 256;
constexpr int MAX_CODE_BYTES = 32;  // the pegs that a buffer for one code holds
constexpr int MAX_SYMBOLS = 255;
constexpr int NO_SYMBOL = -1;

// Refuses an argument that may have come from Python. What the C++ owes itself is asserted instead.
inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// Codes of one length, stored end to end.
struct Codes {
  int pegs;
  std::vector<u8> symbols;

  explicit Codes(int pegs_) : pegs(pegs_) {}
  int size() const { return int(symbols.size() / pegs); }
  const u8* operator[](std::size_t index) const { return symbols.data() + index * pegs; }
  void push_back(const u8* code) { symbols.insert(symbols.end(), code, code + pegs); }

  // Whether each code is below the next, as in every set of secrets.
  bool ascends() const {
    for (int i = 1; i < size(); i++)
      if (!std::lexicographical_compare((*this)[i - 1], (*this)[i], (*this)[i], (*this)[i + 1]))
        return false;
    return true;
  }

  // The code's place among ascending codes, or -1.
  int find(const u8* code) const {
    int low = 0, high = size();
    while (low < high) {
      int middle = (low + high) / 2, peg = 0;
      const u8* other = (*this)[middle];
      while (peg < pegs && other[peg] == code[peg]) peg++;
      if (peg == pegs) return middle;
      if (other[peg] < code[peg])
        low = middle + 1;
      else
        high = middle;
    }
    return -1;
  }
};

// All the secrets, or all the guesses, of some rules.
struct Space {
  int pegs;
  int symbols;                                    // the blank included
  bool distinct = false;                          // no symbol but the blank may repeat
  int barred_lead = NO_SYMBOL;                    // may not stand on the first peg
  int blank = NO_SYMBOL;                          // may be guessed, and is in no secret
  std::shared_ptr<const Codes> listed = nullptr;  // if set, these codes and no others, ascending

  // Renaming such symbols, or moving such pegs, never leads out of the space. A list has none.
  bool is_renamable(int symbol) const {
    return !listed && symbol != barred_lead && symbol != blank;
  }
  int first_movable_peg() const { return listed ? pegs : barred_lead == NO_SYMBOL ? 0 : 1; }
};

// 2^64 over the golden ratio: its multiples spread evenly, which suits a hash.
constexpr u64 GOLDEN_STEP = 0x9e3779b97f4a7c15;

// The number with its bits stirred as by SplitMix64, so that sums of these tell collections apart.
inline u64 stir(u64 value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace pegwise
