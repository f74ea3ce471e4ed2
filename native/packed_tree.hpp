// A strategy in preorder. src/pegwise/engine/packed_trees.py reads it.
#pragma once

#include "feedback/feedback.hpp"

namespace pegwise {

// A tree as bytes. Each node is its depth, the reply that leads to it with its high byte first, and
// its guess.
class PackedTree {
 public:
  PackedTree(const Feedback& feedback, int pegs)
      : pegs_(pegs), reply_bytes_(reply_bytes(feedback, pegs)) {}

  // The bytes of one reply. Stored checkpoints have at least two.
  static int reply_bytes(const Feedback& feedback, int pegs) {
    return std::max(2, feedback.reply_bytes(pegs));
  }

  void add(int depth, ReplyNumber reply, const u8* guess) {
    assert(depth >= 0);
    bytes.push_back(u8(depth));
    for (int byte = reply_bytes_ - 1; byte >= 0; byte--) bytes.push_back(u8(reply >> 8 * byte));
    bytes.insert(bytes.end(), guess, guess + pegs_);
  }

  std::vector<u8> bytes;

 private:
  int pegs_, reply_bytes_;
};

}  // namespace pegwise
