// The exact search: branch and bound over sets of secrets.
#pragma once

#include <deque>
#include <limits>

#include "exact/lookahead.hpp"
#include "exact/shares.hpp"
#include "exact/survey.hpp"
#include "packed_tree.hpp"

namespace pegwise {

// The costs of some guesses, in turn, as far as a search got with them.
struct Attempts {
  std::vector<Cost> costs;
  bool gave_up = false;  // on the next guess, which took too long
};

// One thread's search. docs/search.md gives the method, with the same five stages.
//
// Every method expects:
// - a set holds at least one secret of the game, in ascending order;
// - `turn` is the number of guesses already made, and a cost includes what they add;
// - a node has demands if the problem does;
// - a budget or a target is at most NEVER.
//
// A result below its budget is the least cost. Any other is a lower bound on that, and NEVER or
// more means that no strategy ends in time. Any method may throw Stopped, which leaves the memo
// true.
class Search {
 public:
  explicit Search(Problem& problem)
      : problem_(problem),
        table_(problem.table),
        prices_(problem.prices),
        thresholds_(problem.thresholds),
        shares_(problem),
        legal_tables_(problem.demands ? std::make_unique<LegalTables>(problem) : nullptr) {}

  static constexpr double FOR_EVER = std::numeric_limits<double>::infinity();

  // The least cost of the set if that is below the budget, else a bound at or above the budget.
  Cost solve(const SearchNode& node, Cost budget);

  // The same, or nothing if that takes over so many seconds. The memo keeps what it has proved.
  std::optional<Cost> solve_within(const SearchNode& node, Cost budget, double seconds);

  // A bound on the set's cost, with no search and no memo.
  Cost first_bound(const SearchNode& node);

  // The distinct guesses that might find every secret in time, the most promising first.
  std::vector<Option> options(const SearchNode& node);

  // Like `solve` for each of the guesses in turn, as the opening. The budget falls to each cost.
  // It gives up on a guess after so many seconds, and begins none once a share of them has passed.
  Attempts attempt_each(const SearchNode& node, const std::vector<Id>& guesses, Cost budget,
                        double seconds);

  // An optimal guess, which no timing or memo entry can change. The set must cost less than NEVER.
  Id best_guess(const SearchNode& node);

  // The packed tree of those guesses, whose root has this reply.
  std::vector<u8> build(const SearchNode& node, ReplyNumber reply);

  u64 nodes = 0;  // guesses attempted

 private:
  friend class Certifier;

  // A set with what is known of its cost.
  struct Part {
    Set set;
    Bound bound;
    const Demands* demands = nullptr;  // in hard mode
    Key key{};                         // worked out only when the memo is first asked
    bool has_key = false;
  };

  // The working space for the set on one turn.
  struct Frame {
    Survey survey;
    Lookahead lookahead;
    Planes planes;  // of the set
    std::vector<u8> plane_storage, labels;
    std::vector<Id> members;  // of the parts that are listed, end to end
    Part parts[MAX_LABELS];
    std::vector<Id> held;  // the set, while it is open for one `attempt_each` after another
    // In hard mode: the demands on the set, and on each of the parts that are listed.
    MaybeDemands demands;
    std::vector<Demands> part_demands;

    Frame(Problem& problem, LegalTables* legal_tables)
        : survey(problem, legal_tables),
          lookahead(problem, legal_tables),
          part_demands(legal_tables ? MAX_LABELS : 0) {}
  };

  Frame& frame_at(int turn);
  Frame& open(const SearchNode& node, Cost budget, Listing listing);
  std::pair<int, Cost> cut(Frame& frame, Set set, int turn, Id guess, u16* sizes) const;
  Id explore(Part& part, int turn, Cost target, Listing listing);
  void raise(Part& part, int turn, Cost target);
  Cost attempt(Frame& frame, Set set, int turn, Id guess, Cost budget);
  Part list_part(const Frame& frame, Set set, int label, int size, Id* members) const;
  // A function from a part's size to a number: the highest is listed first. Looking ahead gains
  // most, for its cost, on a part that just fills the room that its floor gives it, or that
  // overflows all the room of its own best guess. Without bags that cost is much the same, and the
  // largest gains most. In hard mode small parts have few legal guesses, so they are quick to look
  // at, and leave less for the large ones to prove.
  auto urgency_in(const Frame& frame, Set set) const {
    const bool rises = legal_tables_ && set.size >= thresholds_.smallest_first_from;
    const int by_size_from = rises                               ? MAX_GUESSES
                             : !problem_.bags                    ? 0
                             : set.size < thresholds_.large_from ? MAX_GUESSES
                                                                 : thresholds_.full_size;
    return [by_size_from, room = rises ? 0 : frame.survey.branching() + 1](int size) {
      return MAX_GUESSES + (size >= by_size_from ? size
                            : size > room        ? room - size
                                                 : 2 * (size - room));
    };
  }
  Cost recall_each(Part* first, Part* last, int turn) const;
  static void sort_by_size(Part* first, Part* last);
  Cost share_out(Part* first, Part* last, int secrets, int turn, Cost total, Cost budget);
  template <class Job>
  std::optional<Cost> within(double seconds, Job job);
  void append_tree(const SearchNode& node, ReplyNumber reply, PackedTree& tree);
  Key key_of(Set set, int turn, u8* standard = nullptr) const;
  Key key_with_demands(const Part& part, int turn) const;
  void give_key(Part& part, int turn) const;
  bool recall(Part& part, int turn) const;
  void keep(const Part& part, int turn, u64 effort);

  Problem& problem_;
  const ReplyTable& table_;
  const Prices& prices_;
  const Thresholds thresholds_;
  const Shares shares_;
  const std::unique_ptr<LegalTables> legal_tables_;  // in hard mode
  std::deque<Frame> frames_;
  double deadline_ = FOR_EVER;  // in seconds, by the steady clock
};

// The part with this label under the last `cut`, bounded by its size. It is copied to `members`.
inline Search::Part Search::list_part(const Frame& frame, Set set, int label, int size,
                                      Id* members) const {
  table_.kernels.pick(frame.labels.data(), padded(set.size),
                      table_.shared_labels ? stored_label(label) : label, set.members, members);
  assert(members + size <= frame.members.data() + set.size && (Set{members, size}.ascends()));
  return {{members, size}, {frame.survey.floor(size), false}};
}

}  // namespace pegwise
