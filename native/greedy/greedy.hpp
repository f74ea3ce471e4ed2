// One-step strategies: the best guesses for a set by a measure, and whole trees of them.
#pragma once

#include <map>

#include "greedy/bag_filter.hpp"
#include "greedy/ranking.hpp"
#include "packed_tree.hpp"
#include "platform/pool.hpp"
#include "symmetry/symmetry.hpp"

namespace pegwise {

constexpr int MAX_TREE_DEPTH = 100;

// The secrets that give one reply to a guess.
struct Part {
  ReplyNumber reply;
  Codes secrets;

  // The demands on it, from those on the set that the guess was played on.
  MaybeDemands demands(const MaybeDemands& before, const u8* guess) const {
    return demands_after(before, guess, secrets[0], secrets.pegs);
  }
};

// The losing parts of an ascending set, in the order of their replies. Each ascends.
std::vector<Part> split(const Feedback& feedback, const Codes& set, const u8* guess);

// A packed tree, with the number of secrets that it finds at each depth, down to its deepest.
struct CountedTree : PackedTree {
  using PackedTree::PackedTree;
  std::vector<int> found;

  // Appends the node that plays the guess on the set, and calls build(part) for each losing part.
  // Throws std::overflow_error if it is too deep.
  template <class Build>
  void grow(const Feedback& feedback, const Codes& set, int depth, ReplyNumber reply,
            const u8* guess, Build build) {
    if (depth >= MAX_TREE_DEPTH) throw std::overflow_error("the tree is too deep");
    add(depth, reply, guess);
    int wins = set.size();
    if (wins > 1)
      for (const Part& part : split(feedback, set, guess)) {
        wins -= part.secrets.size();
        build(part);
      }
    assert(wins == 0 || wins == 1);
    if (int(found.size()) <= depth) found.resize(depth + 1);
    found[depth] += wins;
  }
};

// A one-step strategy for some rules, with what the threads that play it share.
class Greedy {
  // Every guess in some alphabet, ready to be scored.
  struct GuessTable {
    std::vector<u8> storage;
    Planes planes;
    int count;
    Codes guesses{1};  // only with bags
    std::optional<Bags> bags;
  };

 public:
  // With no measure, the least candidate is played.
  Greedy(const Space& space, const Feedback& feedback, const Kernels& kernels,
         std::optional<Measure> measure, bool consistent, int most_secrets);

  // One thread's working space. Sets are in ascending order, and meet their demands.
  class Worker {
   public:
    explicit Worker(Greedy& shared);

    // The best guesses. Ties go to a candidate, and then to the least code.
    const std::vector<Ranked>& rank(const Codes& set, const MaybeDemands& demands,
                                    std::size_t count);
    // The same among these guesses only, with ties to a candidate and then to the earliest.
    const std::vector<Ranked>& rank_among(const Codes& set, const MaybeDemands& demands,
                                          const Codes& guesses, std::size_t count);
    // How many guesses `rank` would score, at most.
    double count_guesses(const Codes& set, const MaybeDemands& demands);

    // Appends the tree of the best guesses, whose root has this depth and reply. Throws
    // std::overflow_error if it is too deep.
    void build(const Codes& set, const MaybeDemands& demands, int depth, ReplyNumber reply,
               CountedTree& tree);

   private:
    Space shorten_alphabet(const Codes& set, const MaybeDemands& demands);
    template <class CodeAt>
    void show(const Space& space, int count, CodeAt code_at);
    void show(const Space& space, const Codes& guesses);
    void show_table(const Space& space, const GuessTable& table);
    template <class... MayStart>
    void show_listed(const Space& space, const Symmetry& symmetry, MayStart... may_start);
    void show_all(const Space& space, const Symmetry& symmetry);

    Greedy& shared_;
    Ranking ranking_;
    BagFilter bag_filter_;
    Codes set_, chunk_;          // in the short alphabet
    MaybeDemands demands_;       // the same; none if every guess is legal
    std::vector<u8> long_name_;  // of each symbol of the short alphabet
    std::vector<u8> planes_;
  };

  const Space space;
  const Feedback& feedback;
  StopFlag stop;
  Pool<Worker, Greedy> workers{*this};

 private:
  // Every guess of some rules, or null if that would take too much memory.
  const GuessTable* table_of(const Space& short_space);

  const Kernels& kernels_;
  const bool has_measure_, consistent_;
  const Measurer measurer_;
  std::optional<SharedLabels> labels_;
  std::mutex mutex_;
  // By the number of symbols and the barred lead.
  std::map<std::tuple<int, int>, std::unique_ptr<GuessTable>> tables_;
  double table_bytes_ = 0;
};

}  // namespace pegwise
