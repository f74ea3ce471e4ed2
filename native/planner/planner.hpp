// The planner: a search for secrets that differ in weight, or a game that can be lost.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "packed_tree.hpp"
#include "planner/scout.hpp"

namespace pegwise {

// A guess, and what a real strategy that opens with it achieves.
struct Plan {
  const u8* guess = nullptr;
  Outlook outlook;
  bool is_exact = false;  // no strategy of the same probes and secrets is better
};

// Plays out the most promising guesses at each set, and keeps the cheapest. docs/planner.md gives
// the method. It is for one thread, and any method may throw Stopped, which loses nothing.
//
// The `effort` says how many guesses are tried: that times the square root of what could still be
// gained at a set. With infinite effort every plan is exact.
class Planner {
 public:
  static constexpr int MOST_TURNS = 100;  // as many as a strategy may take

  // `weights` and `shunned` are for the secrets, in their order. The probes must all be legal, and
  // the earlier ones are preferred. There is one turn at least.
  Planner(const Space& space, const Feedback& feedback, const Kernels& kernels, Codes secrets,
          const std::vector<double>& weights, const std::vector<bool>& shunned, Codes probes,
          bool hard, int turns, double price_of_loss, double least_share);

  // Searches the root with that effort. What earlier calls found is kept.
  void improve(double effort);

  // The best plan so far. It has no guess until one has been played out.
  Plan best() const { return best_.plan; }

  // The plan that opens with any guess, even one that the rules forbid.
  Plan rate(const u8* guess, double effort);

  // So many guesses that cut the root differently, the most promising first.
  std::vector<const u8*> shortlist(int count, bool only_candidates);

  // The tree of the best plans, from that opening. Past the limit it plays on as if there were
  // none.
  std::vector<u8> build(const u8* first);

  Stakes stakes;

 private:
  struct Entry {
    Plan plan;
    double effort = 0;  // with which it was last searched
    int tried = 0;      // guesses, then
    bool has_probed = false;
  };

  // The parts of one guess, the heaviest first.
  struct Cut {
    std::vector<Secret> members;
    std::vector<Node> parts;
    bool wins = false;
    u64 hash = 0;  // the same for two guesses if their plans cost the same

    bool tells_anything() const { return wins || parts.size() > 1; }
  };

  Plan plan(const Node& node);
  void search(const Node& node, Entry& entry, double effort);
  Plan play_out(const Node& node, const u8* guess, const Cut& cut, Outlook to_beat);
  Cut cut(const Node& node, const u8* guess);
  Scout& open(const Node& node);
  u64 key_of(const Node& node) const;
  void append_tree(const Node& node, const u8* guess, int depth, ReplyNumber reply,
                   PackedTree& tree);
  static Outlook floor_of(const Node& node);

  const Codes secret_codes_, probe_codes_;
  const std::vector<Secret> secrets_;
  const GuessPool probes_;
  const Node root_;
  Entry best_;
  double effort_ = 0;
  std::unordered_map<u64, Entry> memo_;
  std::unordered_map<int, Scout> scouts_;  // by the turns left, so each depth has its own
};

}  // namespace pegwise
