#include "feedback/scores.hpp"

#include "feedback/labels.hpp"

namespace pegwise {

// Sets sizes[value] to how often it occurs among up to 65,535 bytes. Neighbours are often equal, so
// they go to different counters, and none waits for the one before.
static void count_bytes(const u8* bytes, int count, u16* sizes) {
  constexpr int WAYS = 4;
  u16 counters[WAYS][BYTE_VALUES] = {};
  int at = 0;
  for (; at + WAYS <= count; at += WAYS)
    for (int way = 0; way < WAYS; way++) counters[way][bytes[at + way]]++;
  for (; at < count; at++) counters[0][bytes[at]]++;
  for (int value = 0; value < BYTE_VALUES; value++) {
    sizes[value] = 0;
    for (const u16* own : counters) sizes[value] += own[value];
  }
}

void Scores::score(Planes secrets, int count, const u8* guess) {
  count_ = count, width_ = padded(count);
  planes_.resize(std::size_t(bytes) * width_);
  if (feedback_.tells_marks && secrets.counts)
    return kernels_.score_marks_by_counts(secrets, width_, guess, pegs_, planes_.data());
  if (feedback_.tells_marks)
    return kernels_.score_marks(secrets, width_, guess, pegs_, false, planes_.data());
  u8 black[STRIP], shared[STRIP], secret[MAX_CODE_BYTES];
  for (int first = 0; first < count; first += STRIP) {
    ReplyNumber replies[STRIP];
    if (feedback_.is_of_counts()) {
      // Counts are the same whichever code is the secret.
      kernels_.score_long_strip(secrets.from(first), guess, pegs_, black, shared);
      for (int i = 0; i < STRIP; i++) replies[i] = feedback_.reply_of({black[i], shared[i]});
    } else {
      for (int i = 0; i < STRIP; i++) {
        secrets.copy(first + i, pegs_, secret);
        replies[i] = feedback_.score(secret, guess, pegs_);
      }
    }
    for (int byte = 0; byte < bytes; byte++) {
      u8* out = &planes_[byte * width_ + first];
      for (int i = 0; i < STRIP; i++) out[i] = u8(replies[i] >> 8 * byte);
    }
  }
}

void Scores::size_parts(const Codes& set, const u8* guess, std::vector<int>& sizes) {
  const ReplyNumber own = feedback_.score(guess, guess, pegs_);
  int own_part = int(own);
  if (bytes == 1) {
    sizes.assign(BYTE_VALUES, 0);
    int* const counts = sizes.data();
    for (const u8 *reply = plane(0), *end = reply + count_; reply < end; reply++) counts[*reply]++;
  } else {
    counter_.clear();
    for (int secret = 0; secret < count_; secret++) counter_.add((*this)[secret]);
    sizes = counter_.counts;
    own_part = counter_.find(own);
  }
  if (own_part >= 0 && sizes[own_part] && set.find(guess) >= 0) sizes[own_part]--;
}

int Scores::label_parts(int winner, u8* labels) {
  assert(winner < count_);
  counter_.clear();
  const int count = count_;
  if (bytes == 1) {
    u16 sizes[BYTE_VALUES];
    const u8* replies = plane(0);
    count_bytes(replies, count, sizes);
    if (winner >= 0) sizes[replies[winner]]--;
    u8 label_of[BYTE_VALUES];
    const int parts = label_by_size(sizes, BYTE_VALUES, label_of);
#pragma GCC unroll 8
    for (int secret = 0; secret < count; secret++) labels[secret] = label_of[replies[secret]];
    if (winner >= 0) labels[winner] = WIN;
    return parts;
  }
  for (int secret = 0; secret < count; secret++)
    if (secret != winner) labels[secret] = u8(counter_.add((*this)[secret]));
  const int parts = int(counter_.counts.size());
  if (parts > MAX_LABELS) return parts;
  u8 label_of[BYTE_VALUES];
  label_by_size(counter_.counts.data(), parts, label_of);
  for (int secret = 0; secret < count; secret++)
    labels[secret] = secret == winner ? WIN : label_of[labels[secret]];
  return parts;
}

}  // namespace pegwise
