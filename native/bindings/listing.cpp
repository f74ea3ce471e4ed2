// Binds the sieve, and the scoring of many pairs.
#include "bindings/bindings.hpp"
#include "listing/sieve.hpp"

namespace pegwise {
namespace {

using PythonClues = std::vector<std::tuple<nb::bytes, ReplyNumber, ReplyNumber>>;

// Returns what a method of the sieve makes of the clues, run without the GIL.
template <auto METHOD, class... More>
auto sift(const Sieve& sieve, const PythonClues& given, BlockRange range, More... more) {
  require(0 <= range.first && range.second <= sieve.layout.blocks, "no such blocks");
  Clues clues(given.size());
  for (std::size_t i = 0; i < given.size(); i++) {
    const auto& [guess, wanted, mask] = given[i];
    require(int(guess.size()) == sieve.layout.space.pegs, "a guess of the wrong length");
    std::copy_n(data_of(guess), guess.size(), clues[i].guess);
    clues[i].wanted = wanted, clues[i].mask = mask;
  }
  return without_gil([&] { return (sieve.*METHOD)(clues, range, more...); });
}

// For each guess and then each secret, the place of its reply among those returned.
auto score_all(const Space& space, const std::string& feedback, const std::string& kernel_name,
               const nb::bytes& secret_bytes, const nb::bytes& guess_bytes) {
  const Codes secrets = codes_of(space, secret_bytes), guesses = codes_of(space, guess_bytes);
  const Kernels& kernels = kernels_named(kernel_name);
  const int count = secrets.size();
  Scores scores(feedback_named(feedback), kernels, space.pegs);
  std::vector<u32> places(std::size_t(count) * guesses.size());
  ReplyCounter counter;
  without_gil([&] {
    std::vector<u8> storage;
    const Planes planes =
        lay_out(space, kernels, count, [&](int i) { return secrets[i]; }, storage);
    u32* place = places.data();
    for (int guess = 0; guess < guesses.size(); guess++) {
      scores.score(planes, count, guesses[guess]);
      for (int secret = 0; secret < count; secret++) *place++ = counter.add(scores[secret]);
    }
  });
  return std::pair(bytes_of(places), counter.replies);
}

}  // namespace

void bind_listing(nb::module_& module) {
  module.def("score_all", score_all);
  nb::class_<Sieve> sieve(module, "Sieve");
  sieve.def("__init__", [](Sieve* self, const Space& space, const std::string& feedback,
                           const std::string& kernels) {
    new (self) Sieve(space, feedback_named(feedback), kernels_named(kernels));
  });
  sieve.def_prop_ro("blocks", [](const Sieve& self) { return self.layout.blocks; });
  sieve.def_prop_ro("block_size", [](const Sieve& self) { return self.layout.size; });
  sieve.def("count", [](const Sieve& self, const PythonClues& clues, BlockRange range) {
    auto [left, first] = sift<&Sieve::count>(self, clues, range);
    return std::pair(left, bytes_of(first));
  });
  sieve.def("list", [](const Sieve& self, const PythonClues& clues, BlockRange range, int step) {
    return bytes_of(sift<&Sieve::list>(self, clues, range, step));
  });
  sieve.def("partition", &sift<&Sieve::partition>);
  sieve.def("near_misses", &sift<&Sieve::near_misses>);
  sieve.def("closest",
            [](const Sieve& self, const PythonClues& clues, BlockRange range, int required) {
              return bytes_of(sift<&Sieve::closest>(self, clues, range, required));
            });
}

}  // namespace pegwise
