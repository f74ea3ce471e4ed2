// The exact search as any number of threads may call it, with lines of play in place of sets.
#pragma once

#include <functional>

#include "exact/search.hpp"
#include "platform/pool.hpp"

namespace pegwise {

// One turn of a line.
struct PlayedGuess {
  Id guess;
  ReplyNumber reply;
};

// The turns played since the game's first position.
using Line = std::vector<PlayedGuess>;

// A problem with a search for each thread that is at work on it.
class Solver : public Problem {
 public:
  using Problem::Problem;

  // The secrets that are left after the line, of which there must be some.
  std::vector<Id> candidates(const Line& line) const {
    std::vector<Id> left = table.secrets;
    for (const PlayedGuess& played : line) table.narrow(left, played.guess, played.reply);
    require(!left.empty(), "no secret leads to this position");
    return left;
  }

  // Returns job(search, node, more...) at the end of the line, with a search that no other thread
  // is using. The job may be a method of Search.
  template <class Job, class... More>
  auto with_search(const Line& line, Job job, const More&... more) {
    const std::vector<Id> set = candidates(line);
    MaybeDemands own = demands;
    for (const PlayedGuess& played : line)
      own =
          demands_after(own, table.guesses[played.guess], table.guesses[set[0]], table.space.pegs);
    return with_search_at({set_of(set), int(line.size()), or_null(own)}, job, more...);
  }

  // The same at any node.
  template <class Job, class... More>
  auto with_search_at(const SearchNode& node, Job job, const More&... more) {
    return searches_.lend([&](Search& search) {
      auto result = std::invoke(job, search, node, more...);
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

  std::atomic<u64> nodes{0};  // guesses that the finished calls have attempted

 private:
  Pool<Search, Problem> searches_{*this};
};

}  // namespace pegwise
