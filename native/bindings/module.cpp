// The module itself, and the bindings that belong to no one search.
#include "bindings/bindings.hpp"
#include "packed_tree.hpp"
#include "platform/stop.hpp"
#include "symmetry/symmetry.hpp"

namespace pegwise {

Codes codes_of(const Space& space, const nb::bytes& bytes) {
  Codes codes(space.pegs);
  codes.symbols.assign(data_of(bytes), data_of(bytes) + bytes.size());
  require(bytes.size() > 0 && bytes.size() % space.pegs == 0, "not a whole number of codes");
  require(*std::max_element(codes.symbols.begin(), codes.symbols.end()) < space.symbols,
          "no such symbol");
  return codes;
}

MaybeDemands demands_of(const GivenDemands& given, const Codes& secrets) {
  if (!given) return std::nullopt;
  const int pegs = secrets.pegs;
  Demands demands;
  for (const auto& [peg, symbol] : given->first) {
    require(0 <= peg && peg < pegs && secrets[0][peg] == symbol, "a secret lacks a green");
    demands.greens[peg] = u8(symbol);
  }
  for (const auto& [symbol, times] : given->second)
    for (int copy = 0; copy < times; copy++) {
      require(demands.copies[pegs - 1] == Demands::NONE, "more symbols are demanded than fit");
      demands.add_copy(u8(symbol));
    }
  for (int i = 0, size = secrets.size(); i < size; i++)
    require(demands.are_met_by(secrets[i], pegs), "a secret does not meet the demands");
  return demands;
}

const Kernels& kernels_named(const std::string& name) {
  for (const Kernels* kernels : available_kernels())
    if (name == kernels->name) return *kernels;
  throw std::invalid_argument("no such kernels on this processor");
}

}  // namespace pegwise

NB_MODULE(_native, module) {
  using namespace pegwise;
  nb::set_leak_warnings(false);  // the command leaves without collecting its garbage
  module.attr("SOURCE_HASH") = PEGWISE_SOURCE_HASH;
  nb::exception<Stopped>(module, "Stopped");
  module.def("available_kernels", [] {
    std::vector<std::string> names;
    for (const Kernels* kernels : available_kernels()) names.push_back(kernels->name);
    return names;
  });
  module.def("count_losing", [](const std::string& feedback, int pegs) {
    return feedback_named(feedback).count_losing(pegs);
  });
  module.def("packed_reply_bytes", [](const std::string& feedback, int pegs) {
    return PackedTree::reply_bytes(feedback_named(feedback), pegs);
  });
  nb::class_<Space> space(module, "Space");
  space.def("__init__", [](Space* self, int pegs, int symbols, bool distinct, int barred_lead,
                           int blank, const nb::bytes& listed) {
    require(0 < pegs && pegs <= MAX_CODE_BYTES, "too many pegs, or none");
    require(0 < symbols && symbols <= MAX_SYMBOLS, "too many symbols, or none");
    Space own{pegs, symbols, distinct, barred_lead, blank};
    if (listed.size()) own.listed = std::make_shared<Codes>(codes_of(own, listed));
    assert(!own.listed || own.listed->ascends());
    new (self) Space(own);
  });
  space.def("useful_symbols", [](const Space& self, const nb::bytes& secrets) {
    return bytes_of(useful_symbols(self, codes_of(self, secrets)));
  });
  bind_exact(module);
  bind_listing(module);
  bind_greedy(module);
  bind_planner(module);
  bind_probe(module);
}
