// The guesses for one set, with the bounds that the sizes of their parts give.
#pragma once

#include "exact/bag_bounds.hpp"
#include "exact/legal_tables.hpp"
#include "exact/part_sizes.hpp"
#include "exact/room_counter.hpp"
#include "symmetry/symmetry.hpp"

namespace pegwise {

// A position of the search.
struct SearchNode {
  Set set;
  int turn;                          // the number of guesses already made
  const Demands* demands = nullptr;  // in hard mode; every member meets them
};

// A guess that is worth attempting on a set.
struct Option {
  Cost bound;    // no strategy that opens with this guess costs less
  Cost promise;  // the lower, the likelier the guess is best
  Id guess;
};

// What a survey's options are for.
enum class Listing {
  quick,  // finding a cost: any order will do, and any true bound may leave a guess out
  plain,  // breaking ties, or a certificate: the same with bags and without, and by counting alone
};

// Stage 1 of the search, for one set. It hands out options in batches, in an order that depends on
// nothing but the node and the budget. Each distinct, useful and legal guess whose bound is below
// the budget comes up, up to symmetry.
class Survey {
 public:
  // `legal_tables` is for hard mode.
  Survey(Problem& problem, LegalTables* legal_tables);

  // Turns to a set. With a budget of zero there are no options, but the branching and the floors
  // are at their best.
  void start(const SearchNode& node, Cost budget, Listing listing);
  // The next options, which may be none. Call it while `rest` is below the budget.
  const std::vector<Option>& next_batch();
  // A bound for every guess outside the batches so far.
  Cost rest() const { return std::min(passed_over_, std::min(next_outsider_, next_member())); }

  // The symmetry of the set, once a batch has had an option.
  const Symmetry& symmetry() const { return symmetry_; }

  int branching() const { return branching_; }          // no guess has more losing parts
  Cost floor(int size) const { return floors_[size]; }  // for a part of this size
  // Each guess's number of losing parts; null with bags or demands, or if the set is not small.
  const u8* parts() const {
    return is_small_ && !problem_.bags && !demands_ ? parts_.data() : nullptr;
  }

 private:
  void list_legal();
  void start_small();
  void start_large();
  bool choose_bags();
  void count_in_bags();
  void count_by_rooms();
  void count_in_table();
  void count_overflow(Rows rows, int first, int width);
  void set_branching(int most);
  bool admit(Cost bound);
  int place_of(Id member) const;
  int guess_at(int place) const;
  void add_tier();
  void add(Option option);
  void rank();
  void find_symmetry();
  Cost next_member() const { return members_.empty() ? NEVER : members_.back().bound; }

  Problem& problem_;
  const ReplyTable& table_;
  const Prices& prices_;
  LegalTables* const legal_tables_;
  Set set_{};
  const Demands* demands_ = nullptr;
  std::vector<Id> legal_;         // the guesses that meet them
  std::vector<u16> legal_place_;  // by guess
  int turn_ = 0, branching_ = 0;
  Cost budget_ = 0;
  bool is_small_ = false, is_plain_ = false, knows_symmetry_ = false;
  Cost passed_over_ = NEVER;  // the least bound that reached the budget
  BagBounds bag_bounds_;
  RoomCounter rooms_;
  PartSizes sizes_;
  CountBound count_bound_;
  // Outsiders, the guesses that are no members, come up in tiers of equal penalty.
  Cost next_outsider_ = NEVER;
  int penalty_ = 0;
  std::vector<bool> is_member_;          // by guess
  std::vector<Id> marked_, guesses_;     // those set in `is_member_`, and those that were sized
  std::vector<Option> batch_, members_;  // the members yet to come up, the next last
  std::vector<const u8*> rows_;
  // That of the next three: the table's columns, the legal ones, or those of the chosen bags.
  int width_ = 0;
  std::vector<u8> parts_, overflow_, penalties_;
  std::vector<u16> places_;
  std::vector<Cost> floors_;
  Codes codes_;
  Symmetry symmetry_;
};

}  // namespace pegwise
