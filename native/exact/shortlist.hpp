// Scans the reply table for the guess that cuts a subset into the most parts.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// A guess has no more parts on a subset than on the set. So when a set's parts are asked about
// often, its best guesses are copied into a short table, and most scans read only that.
class Shortlist {
 public:
  explicit Shortlist(Problem& problem);

  // `parts` is each guess's number of losing parts on the set, or null.
  void start(Set set, int branching, const u8* parts);

  void count_question();

  // As Kernels::most_parts.
  int most_parts(Set subset, int known, int enough);

 private:
  bool list_down_to(int parts);
  void append(const Id* guesses, int count);
  void relabel(const Id* guesses, int count);
  Rows full_rows(Set subset);
  Rows short_rows(Set subset);

  Problem& problem_;
  const ReplyTable& table_;
  Set set_{};
  const u8* parts_ = nullptr;
  int questions_ = 0;
  // The short table's columns are the guesses by falling number of parts.
  const int most_rows_, stride_;
  int width_ = 0;
  int lowest_listed_ = 0;
  bool is_started_ = false, is_full_ = false;
  int width_down_to_[MAX_LABELS + 2] = {};
  Pages cells_;
  std::vector<u8> own_parts_, planes_;
  std::vector<u16> place_in_set_;
  std::vector<Id> guesses_;
  std::vector<const u8*> rows_;
};

}  // namespace pegwise
