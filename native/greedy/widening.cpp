#include "greedy/widening.hpp"

namespace pegwise {

// All found by timing.
constexpr int SHARED_FROM = 200;  // secrets, for threads to divide a race
constexpr int ENTRANTS_PER_BREADTH = 2;
constexpr int LAP_FACTOR = 4;  // each lap has this much more breadth, and as much fewer entrants

// The breadth, lowered until a set of this size has no more entrants than secrets.
static int useful_breadth(int size, int breadth) {
  while (breadth > 1 && breadth * ENTRANTS_PER_BREADTH > size) breadth /= 2;
  return breadth;
}

// The memo key of a race. Unlike those of the exact search, it knows of no symmetry.
Key Widening::key_of(const Codes& set, const MaybeDemands& demands, int turn, int breadth) const {
  const u64 salt = stir(u64(breadth) << 32 | (prices_.is_linear() ? 0 : turn));
  Key key{salt, ~salt};
  if (demands) key = {demands->hash(set.pegs, key.low), demands->hash(set.pegs, key.high)};
  for (std::size_t at = 0, end = set.symbols.size(); at < end; at += 8) {
    u64 word = 0;
    for (std::size_t i = at; i < std::min(at + 8, end); i++)
      word = word << 8 | (set.symbols[i] + 1);
    key = {stir(key.low + word), stir(key.high ^ word) + key.low};
  }
  return key;
}

// The cost of the tree that the race on this set leads to.
Cost Widening::cost_of(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands,
                       int turn, int breadth) {
  const int size = set.size();
  if (size <= TRIVIAL_SIZE) return prices_.floor(size, turn, 1);
  if (turn + 2 >= MAX_TREE_DEPTH) return NEVER;
  const Key key = key_of(set, demands, turn, useful_breadth(size, breadth));
  const Cost sunk = prices_.sunk_cost(size, turn);
  if (const auto known = memo_.recall(key)) return known->value + sunk;
  const Cost cost = race(worker, set, demands, turn, breadth).cost;
  memo_.keep(key, std::min(size, Memo::MAX_SIZE), {cost - sunk, true});
  return cost;
}

// The guesses that start a race, the best by the measure first.
std::vector<Widening::Entrant> Widening::enter(Greedy::Worker& worker, const Codes& set,
                                               const MaybeDemands& demands, int turn,
                                               int breadth) const {
  const int size = set.size(), losing = greedy.feedback.count_losing(set.pegs);
  // Listing several guesses is slow, and pointless if the best leaves one pair together at most.
  if (breadth > 1 && size <= losing + 2 &&
      int(worker.rank(set, demands, 1)[0].sizes.size()) >= size - 1)
    breadth = 1;
  std::vector<Entrant> entrants;
  for (const Ranked& ranked :
       worker.rank(set, demands, breadth > 1 ? breadth * ENTRANTS_PER_BREADTH : 1)) {
    Cost floor = ranked.is_candidate * (prices_[turn + 1] - prices_[turn + 2]);
    for (int part : ranked.sizes) floor += prices_.floor(part, turn + 1, losing);
    entrants.push_back({ranked.guess, NEVER, floor, 1});
  }
  return entrants;
}

// Puts the costs of the parts that no other thread has taken into the memo.
void Widening::take_free_parts(Greedy::Worker& worker, const Codes& set,
                               const MaybeDemands& demands, int turn, int breadth,
                               const std::vector<Entrant>& entrants) {
  for (const Entrant& entrant : entrants)
    for (const Part& part : split(greedy.feedback, set, entrant.guess.data())) {
      const MaybeDemands own = part.demands(demands, entrant.guess.data());
      const u64 name = key_of(part.secrets, own, turn + 1, breadth).low;
      if (std::lock_guard lock(mutex_); !taken_.insert(name).second) continue;
      cost_of(worker, part.secrets, own, turn + 1, breadth);
      std::lock_guard lock(mutex_);
      taken_.erase(name);
    }
}

Widening::Entrant Widening::race(Greedy::Worker& worker, const Codes& set,
                                 const MaybeDemands& demands, int turn, int breadth) {
  assert(breadth > 0 && (breadth & (breadth - 1)) == 0);
  breadth = useful_breadth(set.size(), breadth);
  std::vector<Entrant> entrants = enter(worker, set, demands, turn, breadth);
  Entrant best = entrants[0];
  std::size_t places = breadth * ENTRANTS_PER_BREADTH;
  for (int lap = 1;; lap = std::min(breadth, lap * LAP_FACTOR), places /= LAP_FACTOR) {
    entrants.resize(lap == breadth ? 1 : std::min(entrants.size(), places));
    if (set.size() >= SHARED_FROM) take_free_parts(worker, set, demands, turn, lap, entrants);
    for (Entrant& entrant : entrants) {
      if (entrant.floor >= best.cost) {
        entrant.cost = NEVER;
        continue;
      }
      int wins = set.size();
      Cost cost = 0;
      for (const Part& part : split(greedy.feedback, set, entrant.guess.data())) {
        wins -= part.secrets.size();
        cost += cost_of(worker, part.secrets, part.demands(demands, entrant.guess.data()), turn + 1,
                        lap);
      }
      entrant.cost = std::min(NEVER, cost + wins * prices_[turn + 1]);
      assert(entrant.cost >= std::min(NEVER, entrant.floor));
      entrant.breadth = lap;
      if (entrant.cost < best.cost) best = entrant;
    }
    if (lap == breadth) return best;
    std::stable_sort(entrants.begin(), entrants.end(),
                     [](const Entrant& a, const Entrant& b) { return a.cost < b.cost; });
  }
}

void Widening::build(Greedy::Worker& worker, const Codes& set, const MaybeDemands& demands,
                     int turn, int breadth, ReplyNumber reply, CountedTree& tree) {
  if (useful_breadth(set.size(), breadth) == 1)
    return worker.build(set, demands, turn, reply, tree);
  const Entrant best = race(worker, set, demands, turn, breadth);
  tree.grow(greedy.feedback, set, turn, reply, best.guess.data(), [&](const Part& part) {
    build(worker, part.secrets, part.demands(demands, best.guess.data()), turn + 1, best.breadth,
          part.reply, tree);
  });
}

}  // namespace pegwise
