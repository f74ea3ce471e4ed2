// Prepares codes for the kernels.
#pragma once

#include "simd/kernels.hpp"

namespace pegwise {

// A stride of an odd number of cache lines, so that rows do not compete for the same cache slots.
inline int odd_stride(int width) { return width | STRIP; }

// Returns room in `storage` for so many bytes that start on a cache line.
inline u8* aligned_room(std::vector<u8>& storage, std::size_t bytes) {
  if (storage.size() < bytes + STRIP) storage.resize(bytes + STRIP);
  return storage.data() + -reinterpret_cast<std::uintptr_t>(storage.data()) % STRIP;
}

// Lays out code_at(0) to code_at(count - 1) in `storage`, padded with copies of the last.
template <class CodeAt>
Planes lay_out(const Space& space, const Kernels& kernels, int count, CodeAt code_at,
               std::vector<u8>& storage) {
  assert(count > 0);
  const int width = padded(count), stride = odd_stride(width), pegs = space.pegs;
  u8* peg_planes = aligned_room(storage, std::size_t(pegs + space.symbols) * stride);
  u8* counts = peg_planes + std::size_t(pegs) * stride;
  for (int peg = 0; peg < pegs; peg++) {
    u8* plane = peg_planes + std::size_t(peg) * stride;
    for (int i = 0; i < count; i++) plane[i] = code_at(i)[peg];
    std::fill(plane + count, plane + width, plane[count - 1]);
  }
  kernels.count_symbols(peg_planes, pegs, space.symbols, stride, width, counts);
  return {peg_planes, counts, stride};
}

}  // namespace pegwise
