// Scans the reply table for the guess that cuts a subset into the most parts.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// A short table of one set's best guesses. A guess has no more parts on a subset than on the set,
// so most scans need read only that. It is made once the set's parts are asked about often.
class Shortlist {
 public:
  explicit Shortlist(Problem& problem);

  // Turns to a set. `parts` is each guess's number of losing parts on the set, or null.
  void start(Set set, int branching, const u8* parts);

  // Notes that a subset is asked about, and starts the short table once enough have been.
  void count_question();

  // As Kernels::most_parts.
  int most_parts(Set subset, int known, int enough);

 private:
  bool list_down_to(int parts);
  void append(const Id* guesses, int count);
  void relabel(const Id* guesses, int count);
  Rows short_rows(Set subset);

  Problem& problem_;
  const ReplyTable& table_;
  Set set_{};
  const u8* parts_ = nullptr;
  int questions_ = 0;
  // The short table's columns are the guesses by falling number of parts.
  const int most_rows_, stride_;
  int width_ = 0;
  int lowest_listed_ = 0;  // every guess with so many parts or more is listed
  bool is_started_ = false, is_full_ = false;
  int width_down_to_[MAX_LABELS + 2] = {};  // by number of parts
  Pages cells_;
  std::vector<u8> own_parts_, planes_;
  std::vector<u16> place_in_set_;
  std::vector<Id> guesses_;
  std::vector<const u8*> rows_;
};

}  // namespace pegwise
