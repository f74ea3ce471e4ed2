// Shares each kind of native work among threads as the package does, and stops it midway. It needs
// no Python, so the thread sanitizer and valgrind can watch it.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <thread>

#include "exact/certifier.hpp"
#include "exact/solver.hpp"
#include "greedy/widening.hpp"
#include "listing/sieve.hpp"

#ifdef NDEBUG
#error "This program is there to run the engine with its asserts on."
#endif

using namespace pegwise;

namespace {

constexpr int THREADS = 4;
constexpr std::size_t MEMO_BYTES = 1 << 14;  // so few buckets that the threads meet in them

const Feedback &BLACK_WHITE = feedback_named("black-white"),
               &POSITIONS = feedback_named("positions");

void expect(const char* what, Cost found, Cost wanted) {
  if (found == wanted) return;
  std::printf("%s is %lld, not %lld.\n", what, (long long)found, (long long)wanted);
  std::exit(1);
}

// Calls job(0), job(1)... job(count - 1), each on whichever thread is free.
template <class Job>
void share(int count, Job job) {
  std::atomic<int> next{0};
  std::vector<std::thread> threads;
  for (int i = 0; i < THREADS; i++)
    threads.emplace_back([&] {
      // Any stronger order would itself keep the jobs apart, and hide their races.
      for (int at; (at = next.fetch_add(1, std::memory_order_relaxed)) < count;) job(at);
    });
  for (std::thread& thread : threads) thread.join();
}

// Repeats the job on all threads but one, which stops them once they are at work.
template <class Job>
void stop_midway(StopFlag& stop, Job job) {
  std::atomic<int> started{0};
  share(THREADS, [&](int thread) {
    if (!thread) {
      while (started < THREADS - 1) std::this_thread::yield();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      stop.is_set = true;
      return;
    }
    try {
      for (started++;;) job();
    } catch (const Stopped&) {
    }
  });
  stop.is_set = false;
}

Cost exact_cost(const Kernels& kernels, const Space& space, std::vector<Cost> prices,
                bool consistent, bool by_bags, Thresholds thresholds = {},
                const Feedback& feedback = BLACK_WHITE, MaybeDemands demands = {}) {
  ReplyTable table(space, feedback, all_codes(space, feedback), kernels, by_bags);
  share(100, [&](int i) { table.fill(i, 100); });
  Solver solver(table, Prices(prices), consistent, MEMO_BYTES, thresholds, demands);
  solver.restore(64, {});  // so short a journal that it often drops entries
  auto build = [&] { return solver.with_search({}, &Search::build, 0); };
  stop_midway(solver.stop, build);

  const std::vector<Option> options = solver.with_search({}, &Search::options);
  std::vector<Cost> costs(options.size());
  share(int(options.size()), [&](int i) {
    const std::vector guesses{options[i].guess};
    costs[i] =
        solver.with_search({}, &Search::attempt_each, guesses, NEVER, Search::FOR_EVER).costs[0];
  });
  std::vector<u8> trees[THREADS];
  share(THREADS, [&](int i) { trees[i] = build(); });
  expect("The number of equal trees", std::count(trees, trees + THREADS, trees[0]), THREADS);
  return *std::min_element(costs.begin(), costs.end());
}

// Python takes the text on one thread while another writes it.
bool certifies_alike(const Kernels& kernels, const Space& space, Cost value) {
  const ReplyTable table(space, BLACK_WHITE, all_codes(space, BLACK_WHITE), kernels, true);
  std::string texts[2];
  for (const int takers : {0, 1}) {
    Solver solver(table, Prices({}), false, MEMO_BYTES, {});
    Certifier certifier(solver, MEMO_BYTES);
    share(1 + takers, [&](int job) {
      if (!job) return certifier.prove_game(value, std::nullopt);
      for (; certifier.fraction < 0.5; std::this_thread::yield()) texts[1] += certifier.take_text();
    });
    texts[takers] += certifier.take_text();
  }
  return !texts[0].empty() && texts[0] == texts[1];
}

// The total of the subtree that build(worker, tree) makes.
template <class Build>
Cost total_of(Greedy& greedy, Build build) {
  return greedy.workers.lend([&](Greedy::Worker& worker) {
    CountedTree tree(greedy.feedback, greedy.space.pegs);
    build(worker, tree);
    Cost total = 0;
    for (int depth = 0; depth < int(tree.found.size()); depth++)
      total += (depth + 1) * tree.found[depth];
    return total;
  });
}

Cost one_step_total(const Kernels& kernels, const Space& space, Measure measure,
                    const Feedback& feedback = BLACK_WHITE) {
  const Codes secrets = all_codes(space, feedback);
  Greedy greedy(space, feedback, kernels, measure, false, secrets.size());
  auto total_from = [&](const Codes& set, int depth) {
    return total_of(
        greedy, [&](Greedy::Worker& worker, auto& tree) { worker.build(set, {}, depth, 0, tree); });
  };
  const Ranked first =
      greedy.workers.lend([&](Greedy::Worker& worker) { return worker.rank(secrets, {}, 1)[0]; });
  const std::vector<Part> parts = split(feedback, secrets, first.guess.data());
  std::vector<Cost> totals(parts.size());
  share(int(parts.size()), [&](int i) { totals[i] = total_from(parts[i].secrets, 1); });
  stop_midway(greedy.stop, [&] { total_from(secrets, 0); });
  const Cost total = std::accumulate(totals.begin(), totals.end(), Cost(first.is_candidate));
  expect("The one-step total on one thread", total_from(secrets, 0), total);
  return total;
}

Cost widened_total(const Kernels& kernels, const Space& space, int breadth) {
  const Codes secrets = all_codes(space, BLACK_WHITE);
  Greedy greedy(space, BLACK_WHITE, kernels, Measure::N_LOG_N_LESS_WIN, false, secrets.size());
  Widening widening(greedy, Prices({}), MEMO_BYTES);
  auto total = [&] {
    return total_of(greedy, [&](Greedy::Worker& worker, auto& tree) {
      widening.build(worker, secrets, {}, 0, breadth, 0, tree);
    });
  };
  stop_midway(greedy.stop, total);
  Cost totals[THREADS];
  share(THREADS, [&](int i) { totals[i] = total(); });
  expect("The number of equal totals", std::count(totals, totals + THREADS, totals[0]), THREADS);
  return totals[0];
}

// The web server's threads share a sieve.
Cost count_without_first_symbol(const Kernels& kernels, const Space& space,
                                const Feedback& feedback) {
  const Sieve sieve(space, feedback, kernels);
  Clues clues(1);
  std::fill_n(clues[0].guess, space.pegs, 0);
  clues[0].wanted = 0, clues[0].mask = ~ReplyNumber{0};
  std::vector<Cost> counts(sieve.layout.blocks);
  share(int(counts.size()), [&](int i) {
    counts[i] = sieve.count(clues, {i, i + 1}).first[0];
    expect("A list's length", sieve.list(clues, {i, i + 1}, 1).size(), counts[i] * space.pegs);
  });
  return std::accumulate(counts.begin(), counts.end(), Cost(0));
}

}  // namespace

// The totals are those of docs/results.md and tests/data/known_optima.csv, and Knuth's.
int main() {
  const Kernels& fast = *available_kernels().front();
  const Thresholds low{.recall_from = 4,
                       .look_ahead_below = 10,
                       .large_from = 12,
                       .smallest_first_from = 20,
                       .shortlist_after = 2,
                       .sharing_rounds = 1,
                       .bags_first_from = 4,
                       .overflow_from = 7,
                       .most_bags_scanned = 2,
                       .rooms_from = 5,
                       .twins_from = 2,
                       .recalls_last = true,
                       .full_size = 8,
                       .legal_table_bytes = 1 << 14,
                       .first_memo_bytes = 1};
  expect("Mastermind", exact_cost(fast, {4, 6}, {}, false, true), 5625);
  expect("Mastermind, candidates only", exact_cost(fast, {4, 6}, {}, true, true), 5660);
  expect("5x3 within four turns", exact_cost(fast, {5, 3}, {1, 2, 3, 4}, false, true, low), 816);
  expect("3x6, portably", exact_cost(PORTABLE_KERNELS, {3, 6}, {}, false, false, low), 854);
  expect("4x5 with marks", exact_cost(fast, {4, 5}, {}, false, false, low, POSITIONS), 1888);
  expect("3x5 in hard mode", exact_cost(fast, {3, 5}, {}, false, false, low, POSITIONS, Demands()),
         380);
  expect("3x5 with blacks only",
         exact_cost(fast, {3, 5, true}, {}, false, false, low, feedback_named("black")), 257);
  expect("One certificate, however it is taken", certifies_alike(fast, {4, 5}, 2463), true);
  expect("One step with marks is no better",
         one_step_total(fast, {4, 5}, Measure::SQUARES, POSITIONS) >= 1888, true);
  expect("Knuth's total", one_step_total(fast, {4, 6}, Measure::LARGEST), 5801);
  expect("Long codes' total above that of 8x2",
         one_step_total(fast, {9, 2}, Measure::SQUARES) > 1104, true);
  const Cost widened = widened_total(fast, {4, 5}, 16);
  expect("A widened total between the optimum and one step's",
         2463 <= widened && widened < one_step_total(fast, {4, 5}, Measure::N_LOG_N_LESS_WIN),
         true);
  for (const Feedback* feedback : {&BLACK_WHITE, &POSITIONS})
    expect("A count", count_without_first_symbol(fast, {7, 5}, *feedback),
           4 * 4 * 4 * 4 * 4 * 4 * 4);
  std::printf("The search, the builder, widening and the sieve agree on %d threads.\n", THREADS);
}
