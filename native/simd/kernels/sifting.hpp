// Kernels that test many secrets against a clue.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

void score_secrets(Planes secrets, int width, const TailGuess& guess_, u8* out) {
  const TailGuess guess = guess_;  // a copy, which the stores below cannot alias
  for (int first = 0; first < width; first += STRIP) {
    Bytes reply[VECTORS] = {};
    for (int i = 0; i < guess.pegs; i++) {
      const u8* plane = secrets.pegs + guess.peg[i] * secrets.stride + first;
      const Bytes symbol = splat(guess.symbol_on_peg[i]);
      for (int v = 0; v < VECTORS; v++)
        reply[v] += Bytes(load(plane + v * LANES) == symbol) & u8{ONE_BLACK};
    }
    for (int i = 0; i < guess.symbols; i++) {
      const u8* plane = secrets.counts + guess.symbol[i] * secrets.stride + first;
      const Bytes uses = splat(guess.uses[i]);
      for (int v = 0; v < VECTORS; v++) {
        const Bytes count = load(plane + v * LANES);
        reply[v] += guess.counts_every_use ? uses & ~Bytes(count == 0) : min(count, uses);
      }
    }
    for (int v = 0; v < VECTORS; v++) store(out + first + v * LANES, reply[v]);
  }
}

int add_misses(const u8* replies, int width, int mask, int wanted, int weight, int allowed,
               u8* misses) {
  int count = 0;
  for (int at = 0; at < width; at += LANES) {
    const Bytes agrees = Bytes((load(replies + at) & splat(mask)) == splat(wanted));
    const Bytes total = add_capped(load(misses + at), splat(weight) & ~agrees);
    store(misses + at, total);
    count += __builtin_popcount(lanes_at_least(splat(allowed), total));
  }
  return count;
}

}  // namespace
}  // namespace pegwise
