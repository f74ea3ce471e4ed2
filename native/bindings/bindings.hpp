// What the parts of the module pegwise._native share. src/pegwise/_native.pyi documents it.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "feedback/demands.hpp"
#include "feedback/feedback.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

namespace nb = nanobind;

// Each adds the classes and functions of one file to the module.
void bind_exact(nb::module_& module);
void bind_greedy(nb::module_& module);
void bind_listing(nb::module_& module);
void bind_planner(nb::module_& module);
void bind_probe(nb::module_& module);

// Returns job(), and lets other Python threads run meanwhile.
template <class Job>
auto without_gil(Job job) {
  nb::gil_scoped_release released;
  return job();
}

inline const u8* data_of(const nb::bytes& bytes) { return static_cast<const u8*>(bytes.data()); }

// A copy of the memory of a vector or a string.
template <class Items>
nb::bytes bytes_of(const Items& items) {
  return nb::bytes(items.data(), items.size() * sizeof(items[0]));
}

// The codes that stand end to end in the bytes. There must be some, of the length and the symbols
// of the space.
Codes codes_of(const Space& space, const nb::bytes& bytes);

// Demands as Python gives them: each green's peg and symbol, and each symbol with its least count.
using NumberPairs = std::vector<std::pair<int, int>>;
using GivenDemands = std::optional<std::pair<NumberPairs, NumberPairs>>;

// The same as the searches take them. Each of the secrets must meet them.
MaybeDemands demands_of(const GivenDemands& given, const Codes& secrets);

// The kernels of that instruction set, which this processor must have.
const Kernels& kernels_named(const std::string& name);

}  // namespace pegwise
