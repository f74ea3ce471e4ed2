// Counts replies of any feedback, and numbers them in the order met.
#pragma once

#include "feedback/feedback.hpp"

namespace pegwise {

class Tally {
 public:
  // Returns the reply's number.
  int add(Reply reply) {
    int& slot = slot_of(reply);
    const int number = slot == FREE ? enter(slot, reply) : slot;
    counts[number]++;
    return number;
  }

  // The reply's number, or -1.
  int find(Reply reply) { return slot_of(reply); }

  std::vector<std::pair<Reply, int>> entries() const {
    std::vector<std::pair<Reply, int>> both;
    for (std::size_t i = 0; i < replies.size(); i++) both.emplace_back(replies[i], counts[i]);
    return both;
  }

  void clear() {
    // Backwards, so that no search meets a gap.
    for (; !replies.empty(); replies.pop_back()) slot_of(replies.back()) = FREE;
    counts.clear();
  }

  std::vector<Reply> replies;
  std::vector<int> counts;

 private:
  static constexpr int FREE = -1;

  int& slot_of(Reply reply) {
    u64 at = reply * 0x9e3779b97f4a7c15 >> shift_;
    while (slots_[at] != FREE && replies[slots_[at]] != reply) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  int enter(int& slot, Reply reply) {
    const int number = slot = int(replies.size());
    replies.push_back(reply);
    counts.push_back(0);
    if (4 * replies.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), FREE);
      shift_--;
      for (int i = 0; i <= number; i++) slot_of(replies[i]) = i;
    }
    return number;
  }

  int shift_ = 64 - 10;
  std::vector<int> slots_ = std::vector<int>(1 << 10, FREE);
};

}  // namespace pegwise
