// The kernel that rates guesses for secrets that differ in weight.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

void price_ranks(const u8* replies, int count, int stride, int width, const u8* prices, u16* out) {
  using Words = u16 __attribute__((vector_size(2 * LANES)));
  for (int at = 0; at < width; at += STRIP) {
    Words sum[VECTORS] = {};
    for (int row = 0; row < count; row++) {
      Bytes own[VECTORS], rank[VECTORS] = {};
      for (int v = 0; v < VECTORS; v++) own[v] = load(replies + row * stride + at + v * LANES);
      for (int earlier = 0; earlier < row; earlier++)
        for (int v = 0; v < VECTORS; v++)
          rank[v] -= Bytes(load(replies + earlier * stride + at + v * LANES) == own[v]);
      const Bytes table = load_table(prices + row * PRICED_RANKS);
      for (int v = 0; v < VECTORS; v++)
        sum[v] +=
            __builtin_convertvector(lookup(table, min(rank[v], splat(PRICED_RANKS - 1))), Words);
    }
    std::memcpy(out + at, sum, sizeof(sum));
  }
}

}  // namespace
}  // namespace pegwise
