// Prepares guesses and replies for the kernels.
#pragma once

#include <algorithm>
#include <array>

#include "simd/kernels.hpp"

namespace pegwise {

// A stride of an odd number of cache lines, so that rows do not compete for the same cache slots.
inline int spread(int width) { return width | BLOCK; }

// Makes room for so many bytes that start on a cache line.
inline u8* aligned(std::vector<u8>& storage, std::size_t bytes) {
  if (storage.size() < bytes + BLOCK) storage.resize(bytes + BLOCK);
  return storage.data() + -reinterpret_cast<std::uintptr_t>(storage.data()) % BLOCK;
}

// Lays out code_at(0) to code_at(count - 1) in `storage`, padded with copies of the last.
template <class CodeAt>
Planes lay_out(const Space& space, const Kernels& kernels, int count, CodeAt code_at,
               std::vector<u8>& storage) {
  const int width = padded(count), stride = spread(width), pegs = space.pegs;
  u8* peg_planes = aligned(storage, std::size_t(pegs + space.symbols) * stride);
  u8* counts = peg_planes + std::size_t(pegs) * stride;
  for (int peg = 0; peg < pegs; peg++) {
    u8* plane = peg_planes + std::size_t(peg) * stride;
    for (int i = 0; i < count; i++) plane[i] = code_at(i)[peg];
    std::fill(plane + count, plane + width, plane[count - 1]);
  }
  kernels.count_symbols(peg_planes, pegs, space.symbols, stride, width, counts);
  return {peg_planes, counts, stride};
}

// The replies of up to MAX_ROW_PEGS pegs as small numbers. Common replies get the lowest.
struct Labels {
  int losing = 0;
  std::array<u8, MAX_LOSING> by_number{};
  std::array<Reply, MAX_LOSING> replies{};

  // The sample's codes are scored against each other.
  explicit Labels(const Codes& sample) {
    const int pegs = sample.pegs;
    std::array<int, MAX_LOSING> seen{};
    for (u64 i = 0; i < 2048; i += 2)
      seen[score(sample[stir(i) % sample.size()], sample[stir(i + 1) % sample.size()], pegs)
               .number()]++;
    for (int black = 0; black < pegs; black++)
      for (int white = 0; black + white <= pegs; white++)
        if (black != pegs - 1 || white != 1) replies[losing++] = {black, white};
    std::stable_sort(replies.begin(), replies.begin() + losing,
                     [&](Reply a, Reply b) { return seen[a.number()] > seen[b.number()]; });
    by_number.fill(WIN);
    for (int label = 0; label < losing; label++)
      by_number[replies[label].number()] = u8(label < 16 ? label : label | RARE);
  }
};

}  // namespace pegwise
