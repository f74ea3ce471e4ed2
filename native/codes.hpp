// Codes as the native code sees them: symbols are the numbers 0, 1, 2...
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace pegwise {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr int MAX_PEGS = 32;
constexpr int MAX_SYMBOLS = 255;
constexpr int NO_SYMBOL = -1;

// Codes of one length, stored end to end.
struct Codes {
  int pegs;
  std::vector<u8> symbols;

  explicit Codes(int pegs_) : pegs(pegs_) {}
  int size() const { return int(symbols.size() / pegs); }
  const u8* operator[](std::size_t index) const { return symbols.data() + index * pegs; }
  void push_back(const u8* code) { symbols.insert(symbols.end(), code, code + pegs); }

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
  int symbols;            // the blank included
  bool distinct = false;  // no symbol but the blank may repeat
  int barred_lead = NO_SYMBOL;
  int blank = NO_SYMBOL;
  std::shared_ptr<const Codes> listed = nullptr;  // if set, these codes and no others, ascending

  // Renaming such symbols, or moving such pegs, never leads out of the space. A list has none.
  bool is_renamable(int symbol) const {
    return !listed && symbol != barred_lead && symbol != blank;
  }
  int first_movable_peg() const { return listed ? pegs : barred_lead == NO_SYMBOL ? 0 : 1; }
};

// Stirs the bits of a number, so that sums of the results tell collections apart.
inline u64 stir(u64 value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace pegwise
