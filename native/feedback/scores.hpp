// The replies of many secrets to one guess, under any feedback and by its quickest kernel.
#pragma once

#include "feedback/reply_counter.hpp"
#include "simd/planes.hpp"

namespace pegwise {

// The replies to the guess that was last scored, as one plane for each of their bytes.
class Scores {
 public:
  Scores(const Feedback& feedback, const Kernels& kernels, int pegs)
      : bytes(feedback.reply_bytes(pegs)), feedback_(feedback), kernels_(kernels), pegs_(pegs) {
    assert(0 < bytes && bytes < int(sizeof(ReplyNumber)));
  }

  // Scores the guess against so many secrets. Under feedback of counts, the planes must count each
  // of the guess's symbols. Under marks they may have no counts at all, which is slower.
  void score(Planes secrets, int count, const u8* guess);

  ReplyNumber operator[](int secret) const {
    ReplyNumber reply = planes_[secret];
    for (int byte = 1; byte < bytes; byte++) reply |= ReplyNumber(plane(byte)[secret]) << 8 * byte;
    return reply;
  }

  // That byte of each reply.
  const u8* plane(int byte) const { return planes_.data() + byte * width_; }

  // Sets `sizes` to those of the losing parts, for the ascending set that was scored.
  void size_parts(const Codes& set, const u8* guess, std::vector<int>& sizes);

  // Sets each secret's label as `label_by_size` gives it, and returns how many labels there are.
  // `winner` is the guess's place among the secrets, or -1. Above MAX_LABELS, no label is set.
  int label_parts(int winner, u8* labels);

  const int bytes;  // of one reply

 private:
  const Feedback& feedback_;
  const Kernels& kernels_;
  const int pegs_;
  int count_ = 0, width_ = 0;
  std::vector<u8> planes_;
  ReplyCounter counter_;
};

}  // namespace pegwise
