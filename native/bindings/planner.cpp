// Binds the planner.
#include "planner/planner.hpp"

#include "bindings/bindings.hpp"

namespace pegwise {
namespace {

using Figures = std::optional<std::tuple<nb::bytes, double, double, bool>>;

// The plan as Python takes it.
Figures figures_of(const Planner& planner, const Plan& plan) {
  if (!plan.guess) return {};
  const nb::bytes guess(plan.guess, planner.stakes.space.pegs);
  return {{guess, plan.outlook.guesses, plan.outlook.lost, plan.is_exact}};
}

}  // namespace

void bind_planner(nb::module_& module) {
  nb::class_<Planner> planner(module, "Planner");
  planner.def("__init__", [](Planner* self, const Space& space, const std::string& feedback,
                             const std::string& kernels, const nb::bytes& secrets,
                             const std::vector<double>& weights, const std::vector<bool>& shunned,
                             const nb::bytes& probes, bool hard, int turns, double price_of_loss,
                             double least_share) {
    const Codes codes = codes_of(space, secrets);
    require(int(weights.size()) == codes.size() && int(shunned.size()) == codes.size(),
            "not one of each for each secret");
    require(*std::min_element(weights.begin(), weights.end()) > 0, "a weight of nothing");
    require(0 < turns && turns <= Planner::MOST_TURNS, "too many turns, or none");
    require(least_share <= 1, "a share above one");
    new (self) Planner(space, feedback_named(feedback), kernels_named(kernels), codes, weights,
                       shunned, probes.size() ? codes_of(space, probes) : Codes(space.pegs), hard,
                       turns, price_of_loss, least_share);
  });
  planner.def_prop_rw(
      "allowance", [](const Planner& self) { return self.stakes.allowance; },
      [](Planner& self, u64 allowance) { self.stakes.allowance = allowance; });
  planner.def_prop_ro("spent", [](const Planner& self) { return self.stakes.spent.load(); });
  planner.def("stop", [](Planner& self) { self.stakes.stop.is_set = true; });
  planner.def("resume", [](Planner& self) { self.stakes.stop.is_set = false; });
  planner.def("improve", [](Planner& self, double effort) {
    require(effort > 0, "no effort");
    without_gil([&] { self.improve(effort); });
  });
  planner.def("best", [](const Planner& self) { return figures_of(self, self.best()); });
  planner.def("rate", [](Planner& self, const nb::bytes& guess, double effort) {
    require(effort > 0, "no effort");
    const Codes codes = codes_of(self.stakes.space, guess);
    return figures_of(self, without_gil([&] { return self.rate(codes[0], effort); }));
  });
  planner.def("shortlist", [](Planner& self, int count, bool only_candidates) {
    require(count > 0, "no guesses wanted");
    std::vector<nb::bytes> guesses;
    for (const u8* guess : without_gil([&] { return self.shortlist(count, only_candidates); }))
      guesses.emplace_back(guess, self.stakes.space.pegs);
    return guesses;
  });
  planner.def("build", [](Planner& self, const nb::bytes& first) {
    const Codes codes = codes_of(self.stakes.space, first);
    return bytes_of(without_gil([&] { return self.build(codes[0]); }));
  });
}

}  // namespace pegwise
