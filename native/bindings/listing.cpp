#include "bindings/bindings.hpp"
#include "feedback/scores.hpp"
#include "listing/sieve.hpp"

namespace pegwise {
namespace {

using PythonClues = std::vector<std::tuple<nb::bytes, Reply, Reply>>;

// Returns job(clues), run without the GIL.
template <class Job>
auto sift(const Sieve& sieve, const PythonClues& given, Range range, Job job) {
  require(0 <= range.first && range.second <= sieve.layout.blocks, "no such blocks");
  Clues clues(given.size());
  for (std::size_t i = 0; i < given.size(); i++) {
    const auto& [guess, wanted, mask] = given[i];
    require(int(guess.size()) == sieve.layout.space.pegs, "a guess of the wrong length");
    std::copy_n(data_of(guess), guess.size(), clues[i].guess);
    clues[i].wanted = wanted, clues[i].mask = mask;
  }
  return without_gil([&] { return job(clues); });
}

// For each guess and then each secret, the place of its reply among those returned.
std::pair<nb::bytes, std::vector<Reply>> score_all(const Space& space, const std::string& feedback,
                                                   const std::string& kernel_name,
                                                   const nb::bytes& secret_bytes,
                                                   const nb::bytes& guess_bytes) {
  const Codes secrets = codes_of(space, secret_bytes), guesses = codes_of(space, guess_bytes);
  const Kernels& kernels = kernels_named(kernel_name);
  const int count = secrets.size();
  Scores scores(feedback_named(feedback), kernels, space.pegs);
  std::vector<u32> places(std::size_t(count) * guesses.size());
  Tally tally;
  without_gil([&] {
    std::vector<u8> storage;
    const Planes planes =
        lay_out(space, kernels, count, [&](int i) { return secrets[i]; }, storage);
    u32* place = places.data();
    for (int guess = 0; guess < guesses.size(); guess++) {
      scores.score(planes, count, guesses[guess]);
      for (int secret = 0; secret < count; secret++) *place++ = tally.add(scores[secret]);
    }
  });
  return {nb::bytes(places.data(), places.size() * sizeof(u32)), tally.replies};
}

}  // namespace

void bind_listing(nb::module_& module) {
  module.def("score_all", score_all);
  nb::class_<Sieve>(module, "Sieve")
      .def("__init__",
           [](Sieve* self, const Space& space, const std::string& feedback,
              const std::string& kernels) {
             new (self) Sieve(space, feedback_named(feedback), kernels_named(kernels));
           })
      .def_prop_ro("blocks", [](const Sieve& self) { return self.layout.blocks; })
      .def_prop_ro("block_size", [](const Sieve& self) { return self.layout.size; })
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
      .def("closest", [](const Sieve& self, const PythonClues& given, Range range, int required) {
        return bytes_of(sift(self, given, range, [&](const Clues& clues) {
          return self.closest(clues, range, required);
        }));
      });
}

}  // namespace pegwise
