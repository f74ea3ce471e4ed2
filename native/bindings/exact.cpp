// Binds the reply table, the exact search and the certifier.
#include "bindings/bindings.hpp"
#include "exact/certifier.hpp"
#include "exact/solver.hpp"

namespace pegwise {
namespace {

// A line as Python gives it.
using Turns = std::vector<std::pair<nb::bytes, ReplyNumber>>;
using Guesses = std::vector<nb::bytes>;

Id id_of(const ReplyTable& table, const nb::bytes& code) {
  return table.id_of(codes_of(table.space, code)[0]);
}

nb::bytes code_of(const ReplyTable& table, Id id) {
  return nb::bytes(table.guesses[id], table.space.pegs);
}

Line line_of(const ReplyTable& table, const Turns& turns) {
  Line line;
  for (const auto& [guess, reply] : turns) line.push_back({id_of(table, guess), reply});
  return line;
}

// Returns what a method of Search does at the end of the line, run without the GIL.
template <class Method, class... More>
auto search_at(Solver& solver, const Turns& turns, Method method, const More&... more) {
  const Line line = line_of(solver.table, turns);
  return without_gil([&] { return solver.with_search(line, method, more...); });
}

Attempts attempt(Solver& solver, const Turns& turns, const Guesses& guesses, Cost budget,
                 double seconds) {
  std::vector<Id> ids;
  for (const nb::bytes& guess : guesses) ids.push_back(id_of(solver.table, guess));
  return search_at(solver, turns, &Search::attempt_each, ids, budget, seconds);
}

}  // namespace

void bind_exact(nb::module_& module) {
  module.attr("NEVER") = NEVER;
  module.attr("JOURNAL_VERSION") = JOURNAL_VERSION;
  nb::exception<TooManyReplies>(module, "TooManyReplies");
  module.def("count_bags", [](const Space& guesses, double size, const std::string& feedback) {
    return count_bags(guesses, size, feedback_named(feedback));
  });
  module.def("shares_labels", [](const std::string& feedback, int pegs) {
    return SharedLabels::suit(feedback_named(feedback), pegs);
  });
  nb::class_<ReplyTable> table(module, "ReplyTable");
  table.def("__init__", [](ReplyTable* self, const Space& space, const std::string& feedback,
                           const nb::bytes& secrets, const std::string& kernels, bool by_bags) {
    new (self) ReplyTable(space, feedback_named(feedback), codes_of(space, secrets),
                          kernels_named(kernels), by_bags);
  });
  table.def("fill", [](ReplyTable& self, int share, int shares) {
    require(0 <= share && share < shares, "no such share");
    without_gil([&] { self.fill(share, shares); });
  });

  auto prove = [](Certifier& self, Cost value, const std::optional<nb::bytes>& first) {
    const auto id = first ? std::optional(id_of(self.table, *first)) : std::nullopt;
    without_gil([&] { self.prove_game(value, id); });
  };
  nb::class_<Certifier>(module, "Certifier")
      .def(nb::init<Solver&, std::size_t>(), nb::keep_alive<1, 2>())
      .def("prove", prove, nb::arg(), nb::arg().none())
      .def("take_text", [](Certifier& self) { return bytes_of(self.take_text()); })
      .def_prop_ro("fraction", [](const Certifier& self) { return self.fraction.load(); });

  nb::class_<Thresholds>(module, "Thresholds")
      .def(nb::new_([](const ReplyTable& table, std::vector<Cost> prices, bool consistent) {
        return Thresholds::for_game(table, prices, consistent);
      }))
      .def_rw("recall_from", &Thresholds::recall_from)
      .def_rw("look_ahead_below", &Thresholds::look_ahead_below)
      .def_rw("large_from", &Thresholds::large_from)
      .def_rw("smallest_first_from", &Thresholds::smallest_first_from)
      .def_rw("shortlist_after", &Thresholds::shortlist_after)
      .def_rw("sharing_rounds", &Thresholds::sharing_rounds)
      .def_rw("bags_first_from", &Thresholds::bags_first_from)
      .def_rw("overflow_from", &Thresholds::overflow_from)
      .def_rw("most_bags_scanned", &Thresholds::most_bags_scanned)
      .def_rw("rooms_from", &Thresholds::rooms_from)
      .def_rw("room_margin", &Thresholds::room_margin)
      .def_rw("twins_from", &Thresholds::twins_from)
      .def_rw("trusts_bag_bounds", &Thresholds::trusts_bag_bounds)
      .def_rw("recalls_last", &Thresholds::recalls_last)
      .def_rw("full_size", &Thresholds::full_size)
      .def_rw("legal_table_bytes", &Thresholds::legal_table_bytes)
      .def_rw("first_memo_bytes", &Thresholds::first_memo_bytes);

  nb::class_<Solver> solver(module, "Solver");
  auto create = [](Solver* self, const ReplyTable& table, std::vector<Cost> prices, bool consistent,
                   std::size_t memo_bytes, Thresholds thresholds, const GivenDemands& demands) {
    Codes secrets(table.space.pegs);
    for (Id secret : table.secrets) secrets.push_back(table.guesses[secret]);
    new (self)
        Solver(table, prices, consistent, memo_bytes, thresholds, demands_of(demands, secrets));
  };
  solver.def("__init__", create, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg() = nb::none(), nb::keep_alive<1, 2>());
  solver.def_prop_ro("nodes", [](const Solver& self) { return self.nodes.load(); });
  solver.def_prop_ro("by_promise_from",
                     [](const Solver& self) { return self.thresholds.by_promise_from(); });
  solver.def_rw("allowance", &Solver::allowance);
  solver.def_ro("spent", &Solver::spent);
  solver.def("stop", [](Solver& self) { self.stop.is_set = true; });
  solver.def("resume", [](Solver& self) { self.stop.is_set = false; });
  solver.def("restore", [](Solver& self, std::size_t capacity, const nb::bytes& saved) {
    std::vector<Journal::Entry> entries(saved.size() / sizeof(Journal::Entry));
    std::copy_n(data_of(saved), entries.size() * sizeof(Journal::Entry),
                reinterpret_cast<u8*>(entries.data()));
    self.restore(capacity, std::move(entries));
  });
  solver.def("take_news", [](Solver& self) {
    const auto [entries, is_whole] = self.journal.take_news();
    return std::pair(bytes_of(entries), is_whole);
  });
  solver.def("parts", [](const Solver& self, const Turns& turns, const nb::bytes& guess) {
    const std::vector<Id> set = self.candidates(line_of(self.table, turns));
    std::vector<std::pair<ReplyNumber, int>> parts;
    for (const auto& [reply, part] : self.table.split(set_of(set), id_of(self.table, guess)))
      parts.emplace_back(reply, int(part.size()));
    return parts;
  });
  solver.def("options", [](Solver& self, const Turns& turns) {
    std::vector<std::pair<nb::bytes, Cost>> options;
    for (const Option& option : search_at(self, turns, &Search::options))
      options.emplace_back(code_of(self.table, option.guess), option.bound);
    return options;
  });
  solver.def("solve", [](Solver& self, const Turns& turns, Cost budget) {
    return search_at(self, turns, &Search::solve, budget);
  });
  solver.def("solve_within", [](Solver& self, const Turns& turns, Cost budget, double seconds) {
    return search_at(self, turns, &Search::solve_within, budget, seconds);
  });
  solver.def("first_bound", [](Solver& self, const Turns& turns) {
    return search_at(self, turns, &Search::first_bound);
  });
  solver.def("weight", [](const Solver& self, int size) { return Shares(self).weight(size); });
  solver.def("target", [](const Solver& self, Cost bound, Cost gap, Cost weight, Cost open,
                          bool is_first_round) {
    return Shares(self).target(bound, gap, weight, open, is_first_round);
  });
  solver.def("attempt", [](Solver& self, const Turns& turns, const Guesses& guesses, Cost budget) {
    return attempt(self, turns, guesses, budget, Search::FOR_EVER).costs;
  });
  solver.def("attempt_within", [](Solver& self, const Turns& turns, const Guesses& guesses,
                                  Cost budget, double seconds) {
    Attempts attempts = attempt(self, turns, guesses, budget, seconds);
    return std::pair(std::move(attempts.costs), attempts.gave_up);
  });
  auto solve_set = [](Solver& self, const nb::bytes& secrets, int turn, const GivenDemands& given) {
    const Codes codes = codes_of(self.table.space, secrets);
    std::vector<Id> ids;
    for (int i = 0; i < codes.size(); i++) {
      ids.push_back(self.table.id_of(codes[i]));
      require(set_of(self.table.secrets).has(ids.back()), "not a secret of this game");
    }
    require(given || !self.demands, "hard mode needs the set's demands");
    const MaybeDemands demands = self.demands ? demands_of(given, codes) : std::nullopt;
    const SearchNode node{set_of(ids), turn, or_null(demands)};
    return without_gil([&] { return self.with_search_at(node, &Search::solve, NEVER); });
  };
  solver.def("solve_set", solve_set, nb::arg(), nb::arg(), nb::arg() = nb::none());
  solver.def("best_guess", [](Solver& self, const Turns& turns) {
    return code_of(self.table, search_at(self, turns, &Search::best_guess));
  });
  solver.def("build", [](Solver& self, const Turns& turns) {
    const ReplyNumber reply = turns.empty() ? 0 : turns.back().second;
    return bytes_of(search_at(self, turns, &Search::build, reply));
  });
}

}  // namespace pegwise
