// Bounds the parts of one set by the most parts that any guess can cut each of them into.
#pragma once

#include "exact/survey.hpp"

namespace pegwise {

// A guess has no more parts on a subset than on the set. So when a set's parts are asked about
// often, its best guesses are copied into a short table, and most scans read only that.
class Lookahead {
 public:
  explicit Lookahead(Problem& problem);

  // `parts` is each guess's number of losing parts on the set, or null.
  void start(Set set, int branching, const u8* parts);

  // For a subset of three secrets or more, after `turn` guesses. It may stop at the target.
  Bound bound(Set subset, int turn, Cost target);

 private:
  int most_by_a_member(Set subset, int enough);
  int most_by_any_guess(Set subset, int known, int enough);
  void start_shortlist();
  bool shortlist_down_to(int parts);
  void append(const Id* guesses, int count);
  void relabel(const Id* guesses, int count);
  Rows full_rows(Set subset);
  Rows short_rows(Set subset);

  Problem& problem_;
  const ReplyTable& table_;
  Set set_{};
  int branching_ = 0;
  const u8* parts_ = nullptr;
  int questions_ = 0;
  // The short table's columns are the set's members, then the guesses by falling number of parts.
  const int most_rows_, stride_;
  int width_ = 0;
  int lowest_listed_ = 0;
  bool has_shortlist_ = false, is_full_ = false;
  int width_down_to_[MAX_LABELS + 2] = {};
  Pages cells_;
  std::vector<u8> own_parts_, planes_;
  std::vector<u16> place_in_set_;
  std::vector<Id> guesses_;
  std::vector<const u8*> rows_;
};

}  // namespace pegwise
