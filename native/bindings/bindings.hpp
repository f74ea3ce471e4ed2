// What the parts of the module pegwise._native share. src/pegwise/_native.pyi documents it.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "feedback/feedback.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

namespace nb = nanobind;

void bind_exact(nb::module_& module);
void bind_greedy(nb::module_& module);
void bind_listing(nb::module_& module);
void bind_probe(nb::module_& module);

template <class Job>
auto without_gil(Job job) {
  nb::gil_scoped_release released;
  return job();
}

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

inline const u8* data_of(const nb::bytes& bytes) { return static_cast<const u8*>(bytes.data()); }
inline nb::bytes bytes_of(const std::vector<u8>& data) {
  return nb::bytes(data.data(), data.size());
}

Codes codes_of(const Space& space, const nb::bytes& bytes);
const Kernels& kernels_named(const std::string& name);

}  // namespace pegwise
