// Good strategies for games too large to prove. It needs no reply table.
#pragma once

#include "exact/memo.hpp"
#include "greedy/greedy.hpp"

namespace pegwise {

// A search that improves on a one-step strategy by playing out several guesses at each set.
//
// At each set the best guesses by a one-step measure race, two for each unit of `breadth`. All are
// played out with breadth 1; then the cheapest quarter with four times that, and so on. The last
// lap has one guess and the full breadth.
//
// A result depends on nothing but the set, its demands, the turn and the breadth, so the memo is
// only a cache. Threads that ask the same question share the work.
class Widening {
 public:
  Widening(Greedy& greedy_, Prices prices, std::size_t memo_bytes)
      : greedy(greedy_), prices_(std::move(prices)), memo_(memo_bytes) {}

  // A guess in a race.
  struct Entrant {
    std::array<u8, MAX_CODE_BYTES> guess;
    Cost cost;    // of the last tree that it was played out to
    Cost floor;   // no tree that opens with it costs less
    int breadth;  // with which its parts have that cost
  };

  // The winner of the race on a set. The set ascends, `turn` guesses are already made, and
  // `breadth` is a power of two.
  Entrant race(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands, int turn,
               int breadth);

  // Appends the tree of the winners, as Greedy::Worker::build does.
  void build(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands, int turn,
             int breadth, ReplyNumber reply, CountedTree& tree);

  Greedy& greedy;  // whose measure picks the entrants

 private:
  std::vector<Entrant> enter(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands,
                             int turn, int breadth) const;
  void take_free_parts(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands,
                       int turn, int breadth, const std::vector<Entrant>& entrants);
  Cost cost_of(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands, int turn,
               int breadth);
  Key key_of(const Codes& set, const MaybeDemands& demands, int turn, int breadth) const;

  const Prices prices_;
  Memo memo_;
  std::mutex mutex_;
  std::set<u64> taken_;  // the large sets that some thread is working on
};

}  // namespace pegwise
