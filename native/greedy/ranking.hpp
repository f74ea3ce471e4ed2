// Keeps the best few of the guesses that it is shown for one set. It needs no reply table.
#pragma once

#include <optional>
#include <set>

#include "feedback/labels.hpp"
#include "feedback/scores.hpp"
#include "greedy/measures.hpp"
#include "platform/stop.hpp"

namespace pegwise {

// A guess with what it was judged by.
struct Ranked {
  Measurement measurement;
  bool is_candidate;
  std::array<u8, MAX_CODE_BYTES> guess;
  std::vector<int> sizes;  // of the parts, falling, the winning one included
};

// The best guesses so far for one set. Of guesses that tie, the one shown first ranks higher. Of
// those whose parts have the same sizes, only the first is kept. A guess that neither splits the
// set nor can win is never kept.
class Ranking {
 public:
  Ranking(int pegs, const Feedback& feedback, const Kernels& kernels, const Measurer& measurer,
          const SharedLabels* labels, const StopFlag& stop);

  // Starts afresh, to keep the `count` best guesses for the ascending set.
  void start(const Space& space, const Codes& set, std::size_t count);
  // From now on, look only at the guesses that are candidates, or only at the others.
  void look_at(bool candidates);
  // Whether no further guess of that kind can enter.
  bool is_closed() const { return is_closed_; }
  // The measurement that a guess must beat to enter, once there is one.
  std::optional<Measurement> bar() const {
    return best.size() < count_ ? std::nullopt : std::optional(best.back().measurement);
  }
  // Lets so many guesses compete, in their order.
  void show(Planes guesses, int count);

  std::vector<Ranked> best;  // the best first

 private:
  void show_chunk(Planes guesses, int count);
  void show_to_large_set(Planes guesses, int count);
  void show_long_codes(Planes guesses, int count);
  void show_one_by_one(Planes guesses, int count);
  void make_rows();
  Rows score_rows(Planes guesses, int width, int begin, int end);
  template <class Size>
  void offer(Planes guesses, int column, const Size* losing_sizes, int count, int stride);
  void raise_bar();

  const Feedback& feedback_;
  const int losing_;
  const Kernels& kernels_;
  const Measurer& measurer_;
  const SharedLabels* labels_;  // null where they do not suit
  const StopFlag& stop_;
  const Codes* set_ = nullptr;
  std::size_t count_ = 0;
  bool wants_candidates_ = true, is_closed_ = false;
  // To enter, a guess needs this many losing parts, none of them larger than `largest_`.
  int least_parts_ = 0, largest_ = 0;
  std::set<std::vector<int>> seen_;  // the sizes of the guesses that have entered
  std::vector<u8> replies_;
  std::vector<u8*> rows_;
  std::vector<u32> totals_;
  std::vector<int> part_by_counts_, sizes_, losing_sizes_;
  Scores scores_;
  Planes set_planes_{};
  std::vector<u8> set_storage_;
};

}  // namespace pegwise
