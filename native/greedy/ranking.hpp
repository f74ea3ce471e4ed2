// Keeps the best few of the guesses that it is shown for one set. It needs no reply table.
#pragma once

#include <limits>
#include <optional>
#include <set>

#include "feedback/labels.hpp"
#include "feedback/scores.hpp"
#include "greedy/measures.hpp"
#include "platform/stop.hpp"

namespace pegwise {

struct Ranked {
  Score score;
  bool is_candidate;
  std::array<u8, MAX_PEGS> guess;
  std::vector<int> sizes;  // of the parts, falling, the winning one included
};

// Of guesses that tie, the one shown first ranks higher. Of those whose parts have the same sizes,
// only the first is kept. A guess that neither splits the set nor can win is never kept.
class Ranking {
 public:
  Ranking(int pegs, const Feedback& feedback, const Kernels& kernels, const Scorer& scorer,
          const SharedLabels* labels, const StopFlag& stop);

  void start(const Space& space, const Codes& set, std::size_t count);
  // From now on, look only at the guesses that are candidates, or only at the others.
  void look_at(bool candidates);
  // Whether no further guess of that kind can enter.
  bool is_closed() const { return is_closed_; }
  // The score that a guess must beat to enter, once there is one.
  std::optional<Score> bar() const {
    return best.size() < count_ ? std::nullopt : std::optional(best.back().score);
  }
  void show(Planes guesses, int count);

  std::vector<Ranked> best;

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
  const Scorer& scorer_;
  const SharedLabels* labels_;  // null where they do not suit
  const StopFlag& stop_;
  const Codes* set_ = nullptr;
  std::size_t count_ = 0;
  bool wants_candidates_ = true, is_closed_ = false;
  // To enter, a guess needs this many losing parts, none of them larger than `largest_`.
  int least_parts_ = 0, largest_ = 0;
  std::set<std::vector<int>> seen_;
  std::vector<u8> replies_;
  std::vector<u8*> rows_;
  std::vector<u32> totals_;
  std::vector<int> part_by_counts_, sizes_, losing_sizes_;
  Scores scores_;
  Planes set_planes_{};
  std::vector<u8> set_storage_;
};

}  // namespace pegwise
