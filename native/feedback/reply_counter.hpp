// Counts replies of any feedback, and numbers them in the order met.
#pragma once

#include "feedback/feedback.hpp"

namespace pegwise {

// A hash table from replies to how often each was added. Clearing it takes no longer than filling.
class ReplyCounter {
 public:
  // Counts the reply so many times more, and returns its number.
  int add(ReplyNumber reply, int times = 1) {
    int& slot = slot_of(reply);
    const int number = slot == FREE ? enter(slot, reply) : slot;
    counts[number] += times;
    return number;
  }

  // The reply's number, or -1.
  int find(ReplyNumber reply) { return slot_of(reply); }

  // Each reply with its count.
  std::vector<std::pair<ReplyNumber, int>> entries() const {
    std::vector<std::pair<ReplyNumber, int>> both;
    for (std::size_t i = 0; i < replies.size(); i++) both.emplace_back(replies[i], counts[i]);
    return both;
  }

  void clear() {
    // Backwards, so that no search meets a gap.
    for (; !replies.empty(); replies.pop_back()) slot_of(replies.back()) = FREE;
    counts.clear();
  }

  // By number.
  std::vector<ReplyNumber> replies;
  std::vector<int> counts;

 private:
  static constexpr int FREE = -1, FIRST_BITS = 10, SLOTS_PER_REPLY = 4;

  // The slot that holds the reply's number, or the free one where it would go.
  int& slot_of(ReplyNumber reply) {
    u64 at = reply * GOLDEN_STEP >> shift_;
    while (slots_[at] != FREE && replies[slots_[at]] != reply) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  // Gives a new reply the next number, and returns that.
  int enter(int& slot, ReplyNumber reply) {
    const int number = slot = int(replies.size());
    replies.push_back(reply);
    counts.push_back(0);
    if (SLOTS_PER_REPLY * replies.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), FREE);
      shift_--;
      for (int i = 0; i <= number; i++) slot_of(replies[i]) = i;
    }
    return number;
  }

  int shift_ = 64 - FIRST_BITS;
  std::vector<int> slots_ = std::vector<int>(1 << FIRST_BITS, FREE);
};

}  // namespace pegwise
