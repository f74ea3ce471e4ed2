// The module pegwise._native. src/pegwise/_native.pyi documents it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <numeric>

#include "exact/solver.hpp"
#include "greedy/widening.hpp"
#include "listing/sieve.hpp"

namespace nb = nanobind;
using namespace pegwise;

namespace {

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
using Turns = std::vector<std::tuple<nb::bytes, int, int>>;

template <class Job>
auto without_gil(Job job) {
  nb::gil_scoped_release released;
  return job();
}

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

const u8* data_of(const nb::bytes& bytes) { return static_cast<const u8*>(bytes.data()); }
nb::bytes bytes_of(const std::vector<u8>& data) { return nb::bytes(data.data(), data.size()); }

Codes codes_of(const Space& space, const nb::bytes& bytes) {
  Codes codes(space.pegs);
  codes.symbols.assign(data_of(bytes), data_of(bytes) + bytes.size());
  require(bytes.size() > 0 && bytes.size() % space.pegs == 0, "not a whole number of codes");
  require(*std::max_element(codes.symbols.begin(), codes.symbols.end()) < space.symbols,
          "no such symbol");
  return codes;
}

Id id_of(const ReplyTable& table, const nb::bytes& code) {
  return table.id_of(codes_of(table.space, code)[0]);
}

Line line_of(const ReplyTable& table, const Turns& turns) {
  Line position;
  for (const auto& [guess, black, white] : turns)
    position.push_back({id_of(table, guess), {black, white}});
  return position;
}

const Kernels& kernels_named(const std::string& name) {
  for (const Kernels* kernels : available_kernels())
    if (name == kernels->name) return *kernels;
  throw std::invalid_argument("no such kernels on this processor");
}

// Returns job(search, set, turn), run without the GIL.
template <class Job>
auto search_at(Solver& solver, const Turns& turns, Job job) {
  const Line position = line_of(solver.table, turns);
  return without_gil(
      [&] { return solver.at(solver.candidates(position), int(position.size()), job); });
}

void bind_space(nb::module_& module) {
  nb::class_<Space>(module, "Space")
      .def("__init__",
           [](Space* self, int pegs, int symbols, bool distinct, int barred_lead, int blank) {
             require(0 < pegs && pegs <= MAX_PEGS && 0 < symbols && symbols <= MAX_SYMBOLS,
                     "rules out of range");
             new (self) Space{pegs, symbols, distinct, barred_lead, blank};
           });
}

void bind_table(nb::module_& module) {
  nb::class_<ReplyTable>(module, "ReplyTable")
      .def("__init__",
           [](ReplyTable* self, const Space& space, const nb::bytes& secrets,
              const std::string& kernels) {
             new (self) ReplyTable(space, codes_of(space, secrets), kernels_named(kernels));
           })
      .def("fill_rows", &ReplyTable::fill_rows, WithoutGil());
}

void bind_solver(nb::module_& module) {
  nb::class_<Thresholds>(module, "Thresholds")
      .def(nb::init<>())
      .def_rw("recall_from", &Thresholds::recall_from)
      .def_rw("look_ahead_below", &Thresholds::look_ahead_below)
      .def_rw("large_from", &Thresholds::large_from)
      .def_rw("smallest_first_from", &Thresholds::smallest_first_from)
      .def_rw("shortlist_after", &Thresholds::shortlist_after)
      .def_rw("sharing_rounds", &Thresholds::sharing_rounds);
  nb::class_<Solver>(module, "Solver")
      .def(
          "__init__",
          [](Solver* self, const ReplyTable& table, std::vector<Cost> prices, bool candidates_only,
             std::size_t memo_bytes, const Thresholds& thresholds) {
            new (self)
                Solver(table, Prices(std::move(prices)), candidates_only, memo_bytes, thresholds);
          },
          nb::keep_alive<1, 2>())
      .def_prop_ro("nodes", [](const Solver& self) { return self.nodes.load(); })
      .def_rw("allowance", &Solver::allowance)
      .def_ro("spent", &Solver::spent)
      .def("solve_set",
           [](Solver& self, const nb::bytes& secrets, int turn) {
             const Codes codes = codes_of(self.table.space, secrets);
             std::vector<Id> ids;
             for (int i = 0; i < codes.size(); i++) {
               ids.push_back(self.table.id_of(codes[i]));
               require(self.table.row[ids.back()], "not a secret of this game");
             }
             auto job = [](Search& search, Set set, int turn) {
               return search.solve(set, turn, NEVER);
             };
             return without_gil([&] { return self.at(ids, turn, job); });
           })
      .def("best_guess",
           [](Solver& self, const Turns& turns) {
             auto job = [](Search& search, Set set, int turn) {
               return search.best_guess(set, turn);
             };
             return nb::bytes(self.table.guesses[search_at(self, turns, job)],
                              self.table.space.pegs);
           })
      .def("stop", [](Solver& self) { self.stop.is_set = true; })
      .def("resume", [](Solver& self) { self.stop.is_set = false; })
      .def("parts",
           [](const Solver& self, const Turns& turns, const nb::bytes& guess) {
             const ReplyTable& table = self.table;
             const Id id = id_of(table, guess);
             int sizes[LABEL_SLOTS] = {};
             for (Id secret : self.candidates(line_of(table, turns)))
               sizes[table.row[secret][id] % LABEL_SLOTS]++;
             std::vector<std::tuple<int, int, int, Cost>> parts;
             for (int label = 0; label < table.losing; label++)
               if (sizes[label])
                 parts.emplace_back(
                     table.labels.replies[label].black, table.labels.replies[label].white,
                     sizes[label],
                     self.prices.floor(sizes[label], int(turns.size()) + 1, table.losing));
             return parts;
           })
      .def("options",
           [](Solver& self, const Turns& turns) {
             auto job = [](Search& search, Set set, int turn) {
               return search.options(set, turn, NEVER);
             };
             std::vector<std::pair<nb::bytes, Cost>> options;
             for (const Option& option : search_at(self, turns, job))
               options.emplace_back(
                   nb::bytes(self.table.guesses[option.guess], self.table.space.pegs),
                   option.bound);
             return options;
           })
      .def("solve",
           [](Solver& self, const Turns& turns, Cost budget) {
             return search_at(self, turns, [=](Search& search, Set set, int turn) {
               return search.solve(set, turn, budget);
             });
           })
      .def(
          "attempt",
          [](Solver& self, const Turns& turns, const std::vector<nb::bytes>& guesses, Cost budget) {
            std::vector<Id> ids;
            for (const nb::bytes& guess : guesses) ids.push_back(id_of(self.table, guess));
            return search_at(self, turns, [&](Search& search, Set set, int turn) {
              return search.attempt(set, turn, ids, budget);
            });
          })
      .def("build", [](Solver& self, const Turns& turns) {
        Reply reply{0, 0};
        if (!turns.empty()) reply = {std::get<1>(turns.back()), std::get<2>(turns.back())};
        return bytes_of(search_at(self, turns, [=](Search& search, Set set, int turn) {
          Tree tree;
          search.build(set, turn, reply, tree);
          return tree.bytes;
        }));
      });
}

using PythonClues = std::vector<std::tuple<nb::bytes, int, std::optional<int>>>;

// Returns job(clues), run without the GIL.
template <class Job>
auto sift(const Sieve& sieve, const PythonClues& given, Range range, Job job) {
  require(0 <= range.first && range.second <= sieve.blocks(), "no such blocks");
  Clues clues(given.size());
  for (std::size_t i = 0; i < given.size(); i++) {
    const auto& [guess, black, white] = given[i];
    require(int(guess.size()) == sieve.pegs(), "a guess of the wrong length");
    std::copy_n(data_of(guess), guess.size(), clues[i].guess);
    clues[i].black = black;
    clues[i].white = white;
  }
  return without_gil([&] { return job(clues); });
}

void bind_sieve(nb::module_& module) {
  nb::class_<Sieve>(module, "Sieve")
      .def("__init__",
           [](Sieve* self, const Space& space, const std::string& kernels) {
             new (self) Sieve(space, kernels_named(kernels));
           })
      .def_prop_ro("blocks", &Sieve::blocks)
      .def_prop_ro("block_size", &Sieve::block_size)
      .def("count",
           [](const Sieve& self, const PythonClues& given, Range range) {
             auto [left, first] = sift(
                 self, given, range, [&](const Clues& clues) { return self.count(clues, range); });
             return std::pair(left, bytes_of(first));
           })
      .def("list",
           [](const Sieve& self, const PythonClues& given, Range range, int step) {
             return bytes_of(sift(self, given, range, [&](const Clues& clues) {
               return self.list(clues, range, step);
             }));
           })
      .def("partition",
           [](const Sieve& self, const PythonClues& given, Range range) {
             return sift(self, given, range,
                         [&](const Clues& clues) { return self.partition(clues, range); });
           })
      .def("near_misses",
           [](const Sieve& self, const PythonClues& given, Range range) {
             return sift(self, given, range,
                         [&](const Clues& clues) { return self.near_misses(clues, range); });
           })
      .def("closest", [](const Sieve& self, const PythonClues& given, Range range, int required,
                         bool counts_every_use) {
        return bytes_of(sift(self, given, range, [&](const Clues& clues) {
          return self.closest(clues, range, required, counts_every_use);
        }));
      });
}

// Calls build(worker, set, tree, found) without the GIL, and returns the last two.
template <class Build>
auto built(Greedy& greedy, const nb::bytes& secrets, int depth, Build build) {
  require(depth >= 0, "a negative depth");
  const Codes set = codes_of(greedy.space, secrets);
  std::vector<int> found(MAX_TREE_DEPTH);
  auto job = [&](Greedy::Worker& worker) {
    Tree tree;
    build(worker, set, tree, found);
    return tree.bytes;
  };
  const nb::bytes packed = bytes_of(without_gil([&] { return greedy.workers.lend(job); }));
  return std::pair(packed, found);
}

void bind_greedy(nb::module_& module) {
  nb::enum_<Measure>(module, "Measure")
      .value("LARGEST", Measure::LARGEST)
      .value("MINUS_PARTS", Measure::MINUS_PARTS)
      .value("SQUARES", Measure::SQUARES)
      .value("N_LOG_N", Measure::N_LOG_N)
      .value("N_LOG_N_LESS_WIN", Measure::N_LOG_N_LESS_WIN);
  using Worker = Greedy::Worker;
  nb::class_<Greedy>(module, "Greedy")
      .def(
          "__init__",
          [](Greedy* self, const Space& space, const std::string& kernels,
             std::optional<Measure> measure, bool candidates_only, int most_secrets) {
            require(0 <= most_secrets && most_secrets <= MAX_RANKED_SECRETS, "too many secrets");
            new (self)
                Greedy(space, kernels_named(kernels), measure, candidates_only, most_secrets);
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def_prop_ro("pegs", [](const Greedy& self) { return self.space.pegs; })
      .def("stop", [](Greedy& self) { self.stop.is_set = true; })
      .def("count_guesses",
           [](Greedy& self, const nb::bytes& secrets) {
             const Codes set = codes_of(self.space, secrets);
             return without_gil([&] {
               return self.workers.lend([&](Worker& worker) { return worker.count_guesses(set); });
             });
           })
      .def("rank",
           [](Greedy& self, const nb::bytes& secrets, std::size_t count, const nb::bytes& among) {
             require(count > 0, "no guesses wanted");
             const Codes set = codes_of(self.space, secrets),
                         guesses = among.size() ? codes_of(self.space, among) : Codes(1);
             auto job = [&](Worker& worker) {
               return guesses.size() ? worker.rank_among(set, guesses, count)
                                     : worker.rank(set, count);
             };
             std::vector<std::tuple<nb::bytes, bool, std::vector<int>>> best;
             for (const Ranked& ranked : without_gil([&] { return self.workers.lend(job); }))
               best.emplace_back(nb::bytes(ranked.guess.data(), set.pegs), ranked.is_candidate,
                                 ranked.sizes);
             return best;
           })
      .def("split",
           [](const Greedy& self, const nb::bytes& secrets, const nb::bytes& guess) {
             const Codes set = codes_of(self.space, secrets), played = codes_of(self.space, guess);
             std::vector<std::tuple<int, int, nb::bytes>> parts;
             for (const Part& part : without_gil([&] { return split(set, played[0]); }))
               parts.emplace_back(part.reply.black, part.reply.white,
                                  bytes_of(part.secrets.symbols));
             return parts;
           })
      .def("build", [](Greedy& self, const nb::bytes& secrets, int depth, int black, int white) {
        return built(self, secrets, depth, [&](Worker& worker, const Codes& set, auto&... out) {
          worker.build(set, depth, {black, white}, out...);
        });
      });
}

void bind_widening(nb::module_& module) {
  using Worker = Greedy::Worker;
  nb::class_<Widening>(module, "Widening")
      .def(
          "__init__",
          [](Widening* self, Greedy& greedy, std::vector<Cost> prices, std::size_t memo_bytes) {
            new (self) Widening(greedy, Prices(std::move(prices)), memo_bytes);
          },
          nb::keep_alive<1, 2>())
      .def("race",
           [](Widening& self, const nb::bytes& secrets, int depth, int breadth) {
             const Codes set = codes_of(self.greedy().space, secrets);
             auto job = [&](Worker& worker) { return self.race(worker, set, depth, breadth); };
             const auto best = without_gil([&] { return self.greedy().workers.lend(job); });
             return std::pair(nb::bytes(best.guess.data(), set.pegs), best.breadth);
           })
      .def("build", [](Widening& self, const nb::bytes& secrets, int depth, int black, int white,
                       int breadth) {
        auto build = [&](Worker& worker, const Codes& set, auto&... out) {
          self.build(worker, set, depth, breadth, {black, white}, out...);
        };
        return built(self.greedy(), secrets, depth, build);
      });
}

// Runs each kernel of the exact search on all of a game's secrets, for the tests.
nb::dict probe(const ReplyTable& table, int known, int enough, int need, int room, int part_weight,
               int overflow_weight, int value) {
  const Kernels& kernels = table.kernels;
  std::vector<const u8*> rows;
  for (Id secret : table.secrets) rows.push_back(table.row[secret]);
  const Rows set{rows.data(), int(rows.size()), table.losing};
  std::vector<u8> parts(table.width), overflow(table.width), penalties(table.width);
  std::vector<u16> sizes(table.width * table.losing), places(table.width);
  const int most = kernels.count_parts(set, table.width, parts.data());
  kernels.count_overflow(set, table.width, parts.data(), need, room, overflow.data());
  kernels.weigh(parts.data(), overflow.data(), table.width, most, part_weight, overflow_weight,
                penalties.data());
  for (int first = 0; first < table.width; first += BLOCK)
    kernels.size_parts(set, first, &sizes[first * table.losing]);
  int next;
  places.resize(kernels.find_value(parts.data(), table.width, value, places.data(), &next));

  std::vector<u16> tally(table.losing), columns(table.width), picked(table.width);
  std::iota(columns.begin(), columns.end(), 0);
  kernels.count_labels(rows[0], table.width, table.losing, tally.data());
  kernels.pick(rows[0], table.width, value % table.losing, columns.data(), picked.data());
  picked.resize(tally[value % table.losing]);

  nb::list replies, labels;
  for (int label = 0; label < table.losing; label++)
    replies.append(
        nb::make_tuple(table.labels.replies[label].black, table.labels.replies[label].white));
  for (const u8* row : rows) labels.append(nb::bytes(row, table.width));
  nb::dict found;
  found["replies"] = replies;
  found["rows"] = labels;
  found["parts"] = parts;
  found["most"] = most;
  found["most_parts"] = kernels.most_parts(set, table.width, known, enough);
  found["overflow"] = overflow;
  found["penalties"] = penalties;
  found["sizes"] = sizes;
  found["places"] = places;
  found["next"] = next;
  found["tally"] = tally;
  found["picked"] = picked;
  return found;
}

}  // namespace

NB_MODULE(_native, module) {
  nb::set_leak_warnings(false);  // the command leaves without collecting its garbage
  module.attr("NEVER") = NEVER;
  module.attr("SOURCE_HASH") = PEGWISE_SOURCE_HASH;
  nb::exception<Stopped>(module, "Stopped");
  module.def("available_kernels", [] {
    std::vector<std::string> names;
    for (const Kernels* kernels : available_kernels()) names.push_back(kernels->name);
    return names;
  });
  bind_space(module);
  bind_table(module);
  bind_solver(module);
  bind_sieve(module);
  bind_greedy(module);
  bind_widening(module);
  module.def("probe", probe);
}
