// The exact search as any number of threads may call it, with lines of play in place of sets.
#pragma once

#include <stdexcept>

#include "exact/search.hpp"
#include "platform/pool.hpp"

namespace pegwise {

struct Step {
  Id guess;
  Reply reply;
};

// The turns played since the game's first position.
using Line = std::vector<Step>;

class Solver : public Problem {
 public:
  using Problem::Problem;

  std::vector<Id> candidates(const Line& line) const {
    std::vector<Id> left = table.secrets;
    for (const Step& step : line) {
      auto differs = [&](Id secret) {
        return secret == step.guess || table.reply(secret, step.guess) != step.reply;
      };
      left.erase(std::remove_if(left.begin(), left.end(), differs), left.end());
    }
    if (left.empty()) throw std::invalid_argument("no secret leads to this position");
    return left;
  }

  // Returns job(search, set, turn), with a search that no other thread is using.
  template <class Job>
  auto at(const std::vector<Id>& set, int turn, Job job) {
    return searches_.lend([&](Search& search) {
      auto result = job(search, Set{set.data(), int(set.size())}, turn);
      nodes += std::exchange(search.nodes, 0);
      return result;
    });
  }

  // Starts the journal, and puts what an earlier one saved in the memo.
  void restore(std::size_t capacity, std::vector<Journal::Entry> saved) {
    for (const Journal::Entry& entry : saved)
      memo.keep(entry.key, entry.size, {entry.value, bool(entry.exact)});
    journal.open(capacity, std::move(saved));
  }

  std::atomic<u64> nodes{0};

 private:
  Pool<Search, Problem> searches_{*this};
};

}  // namespace pegwise
