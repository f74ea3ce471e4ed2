// Tests every secret against some turns, in ascending order and in constant memory.
#pragma once

#include "listing/blocks.hpp"

namespace pegwise {

using Clues = std::vector<Clue>;

// The questions that one pass over a range of blocks can answer. Threads may share it.
class Sieve {
 public:
  Sieve(const Space& secrets, const Feedback& feedback, const Kernels& kernels)
      : layout(secrets, feedback, kernels) {}

  // How many secrets agree with the first 1, 2, 3... clues, and the least that agrees with all.
  std::pair<std::vector<u64>, std::vector<u8>> count(const Clues& clues, BlockRange range) const;

  // The secrets that agree with all clues, end to end; or about one in `step`, at seeded random.
  std::vector<u8> list(const Clues& clues, BlockRange range, int step) const;

  // How many of those that agree with the other clues give each reply to the last one's guess.
  Block::Replies partition(const Clues& clues, BlockRange range) const;

  // Each (clue, reply) that is the true reply of a secret which misses only that clue.
  std::vector<std::pair<int, ReplyNumber>> near_misses(const Clues& clues, BlockRange range) const;

  // A secret that agrees with the first `required` clues and misses few others, or nothing.
  std::vector<u8> closest(const Clues& clues, BlockRange range, int required) const;

  const BlockLayout layout;
};

}  // namespace pegwise
