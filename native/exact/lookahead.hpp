// Bounds the parts of one set by the most parts that any guess can cut each of them into.
#pragma once

#include "exact/bag_bounds.hpp"
#include "exact/legal_tables.hpp"
#include "exact/member_replies.hpp"
#include "exact/shortlist.hpp"

namespace pegwise {

// Stage 4 of the search, for the subsets of one set.
class Lookahead {
 public:
  // `legal_tables` is for hard mode.
  Lookahead(Problem& problem, LegalTables* legal_tables)
      : problem_(problem), legal_tables_(legal_tables), members_(problem), bag_bounds_(problem) {
    if (!problem.bags && !problem.consistent && !legal_tables) shortlist_.emplace(problem);
  }

  // Turns to a set. No guess has more losing parts on it than `branching`, and `parts` is each
  // guess's number of losing parts on the set, or null.
  void start(Set set, int branching, const u8* parts);

  // A bound on the cost of a subset of three secrets or more, after `turn` guesses, and in hard
  // mode under its demands. It makes no effort to rise above the target.
  Bound bound(Set subset, int turn, Cost target, const Demands* demands = nullptr);

 private:
  int most_legal_parts(Set subset, const Demands& demands, int known, int enough);
  Cost by_overflow(Set subset, int turn, Cost target);

  Problem& problem_;
  LegalTables* const legal_tables_;
  int branching_ = 0;
  MemberReplies members_;
  BagBounds bag_bounds_;
  std::optional<Shortlist> shortlist_;
};

}  // namespace pegwise
