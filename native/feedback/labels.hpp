// Small numbers for replies, which the kernels can count.
#pragma once

#include <array>

#include "feedback/reply_counter.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

// One set of labels for every guess, which is the fast case. Common replies get the lowest.
struct SharedLabels {
  static constexpr u64 SAMPLED_PAIRS = 1024;

  int losing = 0;                                 // how many labels there are
  std::array<u8, MAX_SHARED_LABELS> by_counts{};  // by Counts::number, as stored

  // Whether every guess can share labels under this rule.
  static bool suit(const Feedback& feedback, int pegs) {
    return feedback.is_of_counts() && pegs <= MAX_ROW_PEGS;
  }

  // Finds which replies are common by scoring the sample's codes against each other.
  SharedLabels(const Feedback& feedback, const Codes& sample) {
    const int pegs = sample.pegs;
    std::array<int, MAX_SHARED_LABELS> seen{};
    for (u64 i = 0; i < 2 * SAMPLED_PAIRS; i += 2)
      seen[counts_of(sample[stir(i) % sample.size()], sample[stir(i + 1) % sample.size()], pegs)
               .number()]++;
    auto for_each_losing = [&](auto visit) {
      for (int black = 0; black < pegs; black++)
        for (int shared = black; shared <= pegs; shared++)
          if (black != pegs - 1 || shared != pegs) visit(Counts{black, shared});
    };
    ReplyCounter earned, labels;
    for_each_losing([&](Counts own) { earned.add(feedback.reply_of(own), seen[own.number()]); });
    auto replies = earned.entries();
    std::stable_sort(replies.begin(), replies.end(),
                     [](auto a, auto b) { return a.second > b.second; });
    for (const auto& entry : replies) labels.add(entry.first);
    losing = int(replies.size());
    assert(losing <= feedback.count_losing(pegs));
    by_counts.fill(WIN);
    for_each_losing([&](Counts counts) {
      by_counts[counts.number()] = stored_label(labels.find(feedback.reply_of(counts)));
    });
  }
};

// Sets labels[part] to 0 for the largest part, 1 for the next and so on, and returns how many parts
// are not empty. These are the labels of a guess that shares none.
template <class Size>
int label_by_size(const Size* sizes, int parts, u8* labels) {
  assert(parts <= BYTE_VALUES);
  constexpr int LARGE = 31;  // the order among larger parts is of no use
  int starts[LARGE + 1] = {}, used = 0;
  for (int part = 0; part < parts; part++) starts[std::min<int>(sizes[part], LARGE)]++;
  for (int size = LARGE; size > 0; size--) used += std::exchange(starts[size], used);
  starts[0] = used;
  for (int part = 0; part < parts; part++)
    labels[part] = u8(starts[std::min<int>(sizes[part], LARGE)]++);
  return used;
}

}  // namespace pegwise
