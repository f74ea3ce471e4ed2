// Prepares codes for the kernels.
#pragma once

#include <algorithm>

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

// Copies some columns, stored end to end, into one block of each row, padded with the last.
inline void turn_block(const u8* columns, int count, int rows, u8* out, std::size_t stride) {
  for (int row = 0; row < rows; row++, out += stride) {
    for (int i = 0; i < count; i++) out[i] = columns[std::size_t(i) * rows + row];
    std::fill(out + count, out + BLOCK, out[count - 1]);
  }
}

}  // namespace pegwise
