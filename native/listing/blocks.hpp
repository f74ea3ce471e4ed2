// The secrets of a space in blocks of a few thousand, each tested against a clue at once.
#pragma once

#include "feedback/scores.hpp"

namespace pegwise {

// A secret agrees if its reply to the guess, masked, is the one wanted.
struct Clue {
  u8 guess[MAX_PEGS];  // a symbol that the space lacks matches nothing
  Reply wanted, mask;
};

using Range = std::pair<std::int64_t, std::int64_t>;  // of blocks

constexpr int MAX_BLOCK = 8192;  // so that the planes stay in the cache
constexpr int OUT = 255;         // misses that no allowance covers

// A block is a run of a list, or the secrets with one head. The tails are then a small table that
// every block shares.
struct Layout {
  Layout(const Space& space, const Feedback& feedback, const Kernels& kernels);

  const Space space;
  const Feedback& feedback;
  const Kernels& kernels;
  int head_pegs = 0, tail_pegs = 0;
  int tail_symbols =
      0;  // with no repeats, a tail holds ranks among the symbols that the head leaves
  int size = 1, width;  // of a full block
  std::int64_t blocks = 1;
  std::vector<u8> tails;  // as planes
};

// One block at a time, with how many clues each of its secrets has missed so far.
class Block {
 public:
  using Replies = std::vector<std::pair<Reply, int>>;

  // The quickest kind for the layout.
  static std::unique_ptr<Block> of(const Layout& layout, Range range);
  virtual ~Block() = default;

  // Moves to the next block, if there is one.
  virtual bool advance();

  // Adds to the misses of those that disagree. Returns how many have no more than allowed.
  virtual int apply(const Clue& clue, int weight, int allowed) = 0;

  // How many of these secrets give each reply to the clue's guess. A reply may come up twice.
  virtual const Replies& tally(const Clue& clue, const u16* places, int count) = 0;

  // Applies the clues until no secret is within the allowance. Returns whether some still is.
  bool apply_all(const Clue* clue, const Clue* end, int weight, int allowed) {
    while (clue < end)
      if (!apply(*clue++, weight, allowed)) return false;
    return true;
  }

  int find(int missed, u16* places) const {
    int next;
    return layout_.kernels.find_value(misses, width_, missed, places, &next);
  }

  int fewest_misses() const { return int(std::min_element(misses, misses + size_) - misses); }
  void append(int place, std::vector<u8>& codes) const;

  u8 misses[MAX_BLOCK];

 protected:
  Block(const Layout& layout, Range range) : layout_(layout), space_(layout.space), range_(range) {}

  const Layout& layout_;
  const Space& space_;
  Range range_;
  int size_ = 0, width_ = 0;
  const u8* run_ = nullptr;  // of a list
  u8 head_[MAX_PEGS], tail_symbol_[MAX_SYMBOLS];
  Replies tallied_;
};

}  // namespace pegwise
