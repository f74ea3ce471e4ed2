// One-step strategies: the best guesses for a set by a measure, and whole trees of them.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "greedy/bag_filter.hpp"
#include "greedy/ranking.hpp"
#include "packed_tree.hpp"
#include "platform/pool.hpp"
#include "symmetry/symmetry.hpp"

namespace pegwise {

constexpr int MAX_TREE_DEPTH = 100;

struct Part {
  Reply reply;
  Codes secrets;
};

// The losing parts, in the order of their replies. Each keeps the order of the set.
std::vector<Part> split(const Feedback& feedback, const Codes& set, const u8* guess);

// What the threads of one job share.
class Greedy {
  struct Table {
    std::vector<u8> storage;
    Planes planes;
    int count;
    Codes guesses{1};  // only with bags
    std::optional<Bags> bags;
  };

 public:
  // With no measure, the least candidate is played.
  Greedy(const Space& space, const Feedback& feedback, const Kernels& kernels,
         std::optional<Measure> measure, bool candidates_only, int most_secrets);

  // One thread's working space. Sets are in ascending order.
  class Worker {
   public:
    explicit Worker(Greedy& shared);

    // The best guesses. Ties go to a candidate, and then to the least code.
    const std::vector<Ranked>& rank(const Codes& set, std::size_t count);
    // The same among these guesses only, with ties to a candidate and then to the earliest.
    const std::vector<Ranked>& rank_among(const Codes& set, const Codes& guesses,
                                          std::size_t count);
    // How many guesses `rank` would score, at most.
    double count_guesses(const Codes& set);

    // Appends the tree, and counts the secrets found at each depth.
    void build(const Codes& set, int depth, Reply reply, PackedTree& tree, std::vector<int>& found);

   private:
    Space shorten_alphabet(const Codes& set);
    void show(const Space& space, const Codes& guesses);
    void show_table(const Space& space, const Table& table);
    void show_all(const Space& space, const Symmetry& symmetry);

    Greedy& shared_;
    Ranking ranking_;
    BagFilter bag_filter_;
    Codes set_, chunk_;  // in the short alphabet
    std::vector<u8> long_name_;
    std::vector<u8> planes_;
  };

  const Space space;
  const Feedback& feedback;
  StopFlag stop;
  Pool<Worker, Greedy> workers{*this};

 private:
  // Every guess of some rules, or null if that would take too much memory.
  const Table* table_of(const Space& short_space);

  const Kernels& kernels_;
  const bool has_measure_, candidates_only_;
  const Scorer scorer_;
  std::optional<SharedLabels> labels_;
  std::mutex mutex_;
  std::map<std::tuple<int, int>, std::unique_ptr<Table>> tables_;
  double table_bytes_ = 0;
};

}  // namespace pegwise
