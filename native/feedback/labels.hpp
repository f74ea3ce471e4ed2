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
  u8 filled[BYTE_VALUES];
  int used = 0, starts[LARGE + 1] = {};
  for (int part = 0; part < parts; part++) filled[used] = u8(part), used += sizes[part] > 0;
  auto start_of = [&](int part) -> int& { return starts[std::min<int>(sizes[part], LARGE)]; };
  for (int i = 0; i < used; i++) start_of(filled[i])++;
  for (int size = LARGE, larger = 0; size > 0; size--)
    larger += std::exchange(starts[size], larger);
  std::fill_n(labels, parts, 0);
  for (int i = 0; i < used; i++) labels[filled[i]] = u8(start_of(filled[i])++);
  return used;
}

}  // namespace pegwise
