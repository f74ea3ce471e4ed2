#include "bindings/bindings.hpp"
#include "greedy/widening.hpp"

namespace pegwise {
namespace {

// Calls build(worker, set, tree, found) without the GIL, and returns the last two.
template <class Build>
auto built(Greedy& greedy, const nb::bytes& secrets, int depth, Build build) {
  require(depth >= 0, "a negative depth");
  const Codes set = codes_of(greedy.space, secrets);
  std::vector<int> found(MAX_TREE_DEPTH);
  auto job = [&](Greedy::Worker& worker) {
    PackedTree tree(greedy.feedback, set.pegs);
    build(worker, set, tree, found);
    return tree.bytes;
  };
  const nb::bytes packed = bytes_of(without_gil([&] { return greedy.workers.lend(job); }));
  return std::pair(packed, found);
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
      .def("build",
           [](Widening& self, const nb::bytes& secrets, int depth, Reply reply, int breadth) {
             auto build = [&](Worker& worker, const Codes& set, auto&... out) {
               self.build(worker, set, depth, breadth, reply, out...);
             };
             return built(self.greedy(), secrets, depth, build);
           });
}

}  // namespace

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
          [](Greedy* self, const Space& space, const std::string& feedback,
             const std::string& kernels, std::optional<Measure> measure, bool candidates_only,
             int most_secrets) {
            require(0 <= most_secrets && most_secrets <= MAX_RANKED_SECRETS, "too many secrets");
            new (self) Greedy(space, feedback_named(feedback), kernels_named(kernels), measure,
                              candidates_only, most_secrets);
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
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
             std::vector<std::pair<Reply, nb::bytes>> parts;
             for (const Part& part :
                  without_gil([&] { return split(self.feedback, set, played[0]); }))
               parts.emplace_back(part.reply, bytes_of(part.secrets.symbols));
             return parts;
           })
      .def("build", [](Greedy& self, const nb::bytes& secrets, int depth, Reply reply) {
        return built(self, secrets, depth, [&](Worker& worker, const Codes& set, auto&... out) {
          worker.build(set, depth, reply, out...);
        });
      });
  bind_widening(module);
}

}  // namespace pegwise
