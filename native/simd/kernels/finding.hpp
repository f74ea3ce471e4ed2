// Kernels that list the places where some bytes stand.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

int find_range(const u8* values, int width, int low, int high, u16* places) {
  int count = 0;
  for (int first = 0; first < width; first += STRIP) {
    u64 lanes = 0;
    for (int v = 0; v < VECTORS; v++)
      lanes |= u64(lanes_at_least(splat(high - low), load(values + first + v * LANES) - splat(low)))
               << v * LANES;
    for (; lanes; lanes &= lanes - 1) places[count++] = u16(first + __builtin_ctzll(lanes));
  }
  return count;
}

int find_value(const u8* values, int width, int value, u16* places, int* next) {
  Bytes least = splat(MAX_BYTE);
  int count = 0;
  for (int at = 0; at < width; at += LANES) {
    Bytes here = load(values + at);
    least = min(least, here | Bytes(here <= splat(value)));
    for (u32 lanes = equal_lanes(here, splat(value)); lanes; lanes &= lanes - 1)
      places[count++] = u16(at + __builtin_ctz(lanes));
  }
  *next = MAX_BYTE - max_lane(~least);
  return count;
}

void pick(const u8* labels, int width, int label, const u16* items, u16* out) {
  const Bytes wanted = splat(label);
  for (int first = 0; first < width; first += STRIP) {
    u64 lanes = 0;
    for (int v = 0; v < VECTORS; v++)
      lanes |= u64(equal_lanes(load(labels + first + v * LANES), wanted)) << v * LANES;
    for (; lanes; lanes &= lanes - 1) *out++ = items[first + __builtin_ctzll(lanes)];
  }
}

}  // namespace
}  // namespace pegwise
