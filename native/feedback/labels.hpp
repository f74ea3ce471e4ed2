// Small numbers for replies, which the kernels can count.
#pragma once

#include <array>
#include <utility>

#include "feedback/feedback.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

// The fast case: one set of labels for every guess. Common replies get the lowest.
struct SharedLabels {
  int losing = 0;
  std::array<u8, MAX_SHARED_LABELS> by_counts{};  // as stored

  static bool suit(const Feedback& feedback, int pegs) {
    return feedback.is_of_counts() && pegs <= MAX_ROW_PEGS;
  }

  // The sample's codes are scored against each other.
  SharedLabels(const Feedback& feedback, const Codes& sample) {
    const int pegs = sample.pegs;
    std::array<int, MAX_SHARED_LABELS> seen{};
    for (u64 i = 0; i < 2048; i += 2)
      seen[counts_of(sample[stir(i) % sample.size()], sample[stir(i + 1) % sample.size()], pegs)
               .number()]++;
    auto for_each_losing = [&](auto visit) {
      for (int black = 0; black < pegs; black++)
        for (int shared = black; shared <= pegs; shared++)
          if (black != pegs - 1 || shared != pegs) visit(Counts{black, shared});
    };
    std::vector<std::pair<Reply, int>> replies;
    auto entry_of = [&](Counts counts) {
      return std::find_if(replies.begin(), replies.end(),
                          [&](auto entry) { return entry.first == feedback.of(counts); });
    };
    for_each_losing([&](Counts counts) {
      if (entry_of(counts) == replies.end()) replies.emplace_back(feedback.of(counts), 0);
      entry_of(counts)->second += seen[counts.number()];
    });
    std::stable_sort(replies.begin(), replies.end(),
                     [](auto a, auto b) { return a.second > b.second; });
    losing = int(replies.size());
    by_counts.fill(WIN);
    for_each_losing([&](Counts counts) {
      by_counts[counts.number()] = stored(int(entry_of(counts) - replies.begin()));
    });
  }

  static u8 stored(int label) { return u8(label < 16 ? label : label | RARE); }
};

// Otherwise each guess has labels of its own: 0 for its largest part, 1 for the next, and so on.
// Sets labels[part] from the sizes of at most MAX_LABELS parts, and returns how many are not empty.
template <class Size>
int label_by_size(const Size* sizes, int parts, u8* labels) {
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
