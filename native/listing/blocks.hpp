// The secrets of a space in blocks of a few thousand, each tested against a clue at once.
#pragma once

#include "feedback/scores.hpp"

namespace pegwise {

// A guess with its reply. A secret agrees if its own reply, masked, is the one wanted.
struct Clue {
  u8 guess[MAX_CODE_BYTES];  // a symbol that the space lacks matches nothing
  ReplyNumber wanted, mask;
};

using BlockRange = std::pair<std::int64_t, std::int64_t>;  // the first, and one past the last

constexpr int MAX_BLOCK = 8192;  // secrets, so that the planes stay in the cache
constexpr int OUT = MAX_BYTE;    // more misses than are ever allowed

// How a space is cut into blocks. A block is a run of a list, or the secrets with one head: the
// same first pegs. The tails are then a small table that every block shares.
struct BlockLayout {
  BlockLayout(const Space& space, const Feedback& feedback, const Kernels& kernels);

  const Space space;
  const Feedback& feedback;
  const Kernels& kernels;
  int head_pegs = 0, tail_pegs = 0;
  // With no repeats, a tail holds ranks among the symbols that the head leaves.
  int tail_symbols = 0;
  int size = 1, width;  // of a full block
  std::int64_t blocks = 1;
  std::vector<u8> tails;  // as planes
};

// One block at a time, with how many clues each of its secrets has missed so far.
class Block {
 public:
  using Replies = std::vector<std::pair<ReplyNumber, int>>;

  // A block of the quickest kind for the layout, which stands before the first of the range.
  static std::unique_ptr<Block> create(const BlockLayout& layout, BlockRange range);
  virtual ~Block() = default;

  // Moves to the next block, if there is one.
  virtual bool advance();

  // Adds to the misses of those that disagree. Returns how many have no more than allowed.
  virtual int apply(const Clue& clue, int weight, int allowed) = 0;

  // How many of these secrets give each reply to the clue's guess. A reply may come up twice.
  virtual const Replies& count_replies(const Clue& clue, const u16* places, int count) = 0;

  // Applies the clues until no secret has as few misses as allowed. Returns whether some has.
  bool apply_all(const Clue* clue, const Clue* end, int weight, int allowed) {
    while (clue < end)
      if (!apply(*clue++, weight, allowed)) return false;
    return true;
  }

  // Lists the places of the secrets with exactly so many misses, and returns how many there are.
  int find(int missed, u16* places) const {
    int next;
    return layout_.kernels.find_value(misses, width_, missed, places, &next);
  }

  // The place of the first secret with the fewest misses.
  int closest_place() const { return int(std::min_element(misses, misses + size_) - misses); }
  // Appends the secret at that place to the codes.
  void append(int place, std::vector<u8>& codes) const;

  u8 misses[MAX_BLOCK];  // by place

 protected:
  Block(const BlockLayout& layout, BlockRange range)
      : layout_(layout), space_(layout.space), range_(range) {}

  const BlockLayout& layout_;
  const Space& space_;
  BlockRange range_;
  int size_ = 0, width_ = 0;
  const u8* run_ = nullptr;  // of a list
  u8 head_[MAX_CODE_BYTES], tail_symbol_[MAX_SYMBOLS];
  Replies counted_;
};

}  // namespace pegwise
