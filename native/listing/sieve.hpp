// Tests every secret against some turns, in ascending order and in constant memory.
#pragma once

#include <optional>
#include <tuple>

#include "simd/kernels.hpp"

namespace pegwise {

struct Clue {
  u8 guess[MAX_PEGS];  // a symbol that the rules lack matches nothing
  int black;
  std::optional<int> white;
};

using Clues = std::vector<Clue>;
using Range = std::pair<std::int64_t, std::int64_t>;  // of blocks

// A block is the secrets with one head. Their tails are a small table that every block shares.
class Sieve {
 public:
  // Here the rules describe the secrets.
  Sieve(const Space& space, const Kernels& kernels);

  int pegs() const { return space_.pegs; }
  std::int64_t blocks() const { return blocks_; }
  int block_size() const { return tails_; }

  // How many secrets agree with the first 1, 2, 3... clues, and the least that agrees with all.
  std::pair<std::vector<u64>, std::vector<u8>> count(const Clues& clues, Range range) const;

  // The secrets that agree with all clues, end to end; or about one in `step`, at seeded random.
  std::vector<u8> list(const Clues& clues, Range range, int step) const;

  // Each (black, white, how many) that those secrets give to the guess, which is the last clue's.
  std::vector<std::tuple<int, int, u64>> partition(const Clues& clues, Range range) const;

  // Each (clue, black, white) that is the true reply of a secret which misses only that clue.
  std::vector<std::tuple<int, int, int>> near_misses(const Clues& clues, Range range) const;

  // A secret that agrees with the first `required` clues and misses few others, or nothing.
  std::vector<u8> closest(const Clues& clues, Range range, int required,
                          bool counts_every_use) const;

 private:
  class Block;

  const Space space_;
  const Kernels& kernels_;
  int head_pegs_, tail_pegs_ = 0;
  int tail_symbols_;  // with no repeats, a tail holds ranks among the symbols that the head leaves
  int tails_ = 1, width_;
  std::int64_t blocks_ = 1;
  std::vector<u8> planes_;
};

}  // namespace pegwise
