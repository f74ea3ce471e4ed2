// Binds the one-step strategies and widening.
#include "bindings/bindings.hpp"
#include "greedy/widening.hpp"

namespace pegwise {
namespace {

using Worker = Greedy::Worker;

// Returns job(worker, set, demands) for the secrets, run without the GIL.
template <class Job>
auto with_worker(Greedy& greedy, const nb::bytes& secrets, const GivenDemands& given, Job job) {
  const Codes set = codes_of(greedy.space, secrets);
  const MaybeDemands demands = demands_of(given, set);
  return without_gil([&] {
    return greedy.workers.lend([&](Worker& worker) { return job(worker, set, demands); });
  });
}

// The tree that build(worker, set, demands, tree) makes, and the secrets that it finds at each
// depth.
template <class Build>
auto build_tree(Greedy& greedy, const nb::bytes& secrets, const GivenDemands& given, int depth,
                Build build) {
  require(depth >= 0, "a negative depth");
  const CountedTree built =
      with_worker(greedy, secrets, given, [&](Worker& worker, auto& set, auto& demands) {
        CountedTree tree(greedy.feedback, set.pegs);
        build(worker, set, demands, tree);
        return tree;
      });
  return std::pair(bytes_of(built.bytes), nb::tuple(nb::cast(built.found)));
}

}  // namespace

void bind_greedy(nb::module_& module) {
  nb::enum_<Measure>(module, "Measure")
      .value("LARGEST", Measure::LARGEST)
      .value("MINUS_PARTS", Measure::MINUS_PARTS)
      .value("SQUARES", Measure::SQUARES)
      .value("N_LOG_N", Measure::N_LOG_N)
      .value("N_LOG_N_LESS_WIN", Measure::N_LOG_N_LESS_WIN);

  nb::class_<Greedy> greedy(module, "Greedy");
  auto create = [](Greedy* self, const Space& space, const std::string& feedback,
                   const std::string& kernels, std::optional<Measure> measure, bool consistent,
                   int most_secrets) {
    require(0 <= most_secrets && most_secrets <= MAX_RANKED_SECRETS, "too many secrets");
    new (self) Greedy(space, feedback_named(feedback), kernels_named(kernels), measure, consistent,
                      most_secrets);
  };
  greedy.def("__init__", create, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg());
  greedy.def("stop", [](Greedy& self) { self.stop.is_set = true; });
  auto count_guesses = [](Greedy& self, const nb::bytes& secrets, const GivenDemands& given) {
    return with_worker(self, secrets, given, [](Worker& worker, auto& set, auto& demands) {
      return worker.count_guesses(set, demands);
    });
  };
  greedy.def("count_guesses", count_guesses, nb::arg(), nb::arg().none());
  auto rank = [](Greedy& self, const nb::bytes& secrets, std::size_t count, const nb::bytes& among,
                 const GivenDemands& given) {
    require(count > 0, "no guesses wanted");
    const Codes guesses = among.size() ? codes_of(self.space, among) : Codes(self.space.pegs);
    auto job = [&](Worker& worker, auto& set, auto& demands) {
      return guesses.size() ? worker.rank_among(set, demands, guesses, count)
                            : worker.rank(set, demands, count);
    };
    std::vector<std::tuple<nb::bytes, bool, std::vector<int>>> best;
    for (const Ranked& one : with_worker(self, secrets, given, job))
      best.emplace_back(nb::bytes(one.guess.data(), self.space.pegs), one.is_candidate, one.sizes);
    return best;
  };
  greedy.def("rank", rank, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  greedy.def("split", [](const Greedy& self, const nb::bytes& secrets, const nb::bytes& guess) {
    const Codes set = codes_of(self.space, secrets), played = codes_of(self.space, guess);
    std::vector<std::pair<ReplyNumber, nb::bytes>> parts;
    for (const Part& part : without_gil([&] { return split(self.feedback, set, played[0]); }))
      parts.emplace_back(part.reply, bytes_of(part.secrets.symbols));
    return parts;
  });
  auto build = [](Greedy& self, const nb::bytes& secrets, int depth, ReplyNumber reply,
                  const GivenDemands& given) {
    return build_tree(self, secrets, given, depth,
                      [&](Worker& worker, auto& set, auto& demands, auto& tree) {
                        worker.build(set, demands, depth, reply, tree);
                      });
  };
  greedy.def("build", build, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());

  nb::class_<Widening> widening(module, "Widening");
  widening.def(nb::init<Greedy&, std::vector<Cost>, std::size_t>(), nb::keep_alive<1, 2>());
  auto race = [](Widening& self, const nb::bytes& secrets, int depth, int breadth,
                 const GivenDemands& given) {
    auto job = [&](Worker& worker, auto& set, auto& demands) {
      return self.race(worker, set, demands, depth, breadth);
    };
    const Widening::Entrant best = with_worker(self.greedy, secrets, given, job);
    return std::pair(nb::bytes(best.guess.data(), self.greedy.space.pegs), best.breadth);
  };
  widening.def("race", race, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  auto build_widened = [](Widening& self, const nb::bytes& secrets, int depth, ReplyNumber reply,
                          int breadth, const GivenDemands& given) {
    return build_tree(self.greedy, secrets, given, depth,
                      [&](Worker& worker, auto& set, auto& demands, auto& tree) {
                        self.build(worker, set, demands, depth, breadth, reply, tree);
                      });
  };
  widening.def("build", build_widened, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
               nb::arg().none());
}

}  // namespace pegwise
