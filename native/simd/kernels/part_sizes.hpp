// Kernels that size the parts of many guesses, and weigh what they find.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

// `count_overflow` for shared labels, or for those of each guess.
template <bool ARE_SHARED>
void count_overflow_of(Rows set, int width, const u8* parts, int need, int room, u8* out) {
  constexpr int PAIRS = COMMON_REPLIES / 2;
  Bytes nibble_of[PAIRS];
  for (int pair = 0; pair < PAIRS; pair++) nibble_of[pair] = nibbles_of_pair(pair);
  for (int first = 0; first < width; first += STRIP) {
    Bytes most{}, sizes[VECTORS][2 * PAIRS] = {};
    for (int v = 0; v < VECTORS; v++) most = max(most, load(parts + first + v * LANES));
    int count = lanes_at_least(most, splat(need)) ? set.count : 0;
    for (int start = 0; start < count; start += NIBBLE_ROWS) {
      Bytes packed[VECTORS][PAIRS] = {};
      int end = start + NIBBLE_ROWS < count ? start + NIBBLE_ROWS : count;
      for (int i = start; i < end; i++)
        for (int v = 0; v < VECTORS; v++) {
          Bytes labels = load(set.rows[i] + first + v * LANES);
          if (!ARE_SHARED) labels = min(labels, splat(15));
          for (int pair = 0; pair < PAIRS; pair++)
            packed[v][pair] += lookup(nibble_of[pair], labels);
        }
      for (int v = 0; v < VECTORS; v++)
        for (int pair = 0; pair < PAIRS; pair++) {
          sizes[v][2 * pair] = add_capped(sizes[v][2 * pair], packed[v][pair] & 15);
          sizes[v][2 * pair + 1] = add_capped(sizes[v][2 * pair + 1], packed[v][pair] >> 4);
        }
    }
    for (int v = 0; v < VECTORS; v++) {
      Bytes overflow{};
      for (Bytes size : sizes[v])
        overflow = add_capped(overflow, sub_capped(size, splat(room < MAX_BYTE ? room : MAX_BYTE)));
      store(out + first + v * LANES, overflow);
    }
  }
}

void count_overflow(Rows set, int width, const u8* parts, int need, int room, u8* out) {
  (set.are_shared ? count_overflow_of<true> : count_overflow_of<false>)(set, width, parts, need,
                                                                        room, out);
}

// Adds to `out` the sizes for the first 2 * PAIRS labels of the group.
template <int PAIRS>
void size_group(Rows set, int first, int group, u16* out) {
  constexpr int BYTE_ROWS = MAX_BYTE / NIBBLE_ROWS * NIBBLE_ROWS;  // before a byte can wrap
  static const Bytes nibble_of[8] = {nibbles_of_pair(0), nibbles_of_pair(1), nibbles_of_pair(2),
                                     nibbles_of_pair(3), nibbles_of_pair(4), nibbles_of_pair(5),
                                     nibbles_of_pair(6), nibbles_of_pair(7)};
  for (int chunk = 0; chunk < set.count; chunk += BYTE_ROWS)
    for (int v = 0; v < VECTORS; v++) {
      Bytes sizes[2 * PAIRS] = {};
      for (int start = chunk; start < chunk + BYTE_ROWS && start < set.count;
           start += NIBBLE_ROWS) {
        Bytes packed[PAIRS] = {};
        int end = start + NIBBLE_ROWS < set.count ? start + NIBBLE_ROWS : set.count;
        for (int i = start; i < end; i++) {
          Bytes labels = in_group(load(set.rows[i] + first + v * LANES), group);
          for (int pair = 0; pair < PAIRS; pair++) packed[pair] += lookup(nibble_of[pair], labels);
        }
        for (int pair = 0; pair < PAIRS; pair++) {
          sizes[2 * pair] += packed[pair] & 15;
          sizes[2 * pair + 1] += packed[pair] >> 4;
        }
      }
      for (int i = 0; i < 2 * PAIRS && 16 * group + i < set.losing; i++) {
        u8 counted[LANES];
        store(counted, sizes[i]);
        u16* total = out + (16 * group + i) * STRIP + v * LANES;
        for (int lane = 0; lane < LANES; lane++) total[lane] += counted[lane];
      }
    }
}

void size_parts(Rows set, int first, u16* out) {
  std::memset(out, 0, sizeof(u16) * STRIP * set.losing);
  for (int group = 0, left = set.losing; left > 0; group++, left -= 16)
    (left <= 4    ? size_group<2>
     : left <= 10 ? size_group<5>
     : left <= 14 ? size_group<7>
                  : size_group<8>)(set, first, group, out);
}

void count_labels(const u8* labels, int width, int losing, u16* out) {
  for (int label = 0; label < losing; label++) {
    const Bytes wanted = splat(stored_label(label));
    int count = 0;
    for (int at = 0; at < width; at += LANES)
      count += __builtin_popcount(equal_lanes(load(labels + at), wanted));
    out[label] = u16(count);
  }
}

void weigh(const u8* parts, const u8* overflow, int width, int most, int part_weight,
           int overflow_weight, u8* out) {
  auto multiples = [](int weight) {
    return table_of([=](int i) { return i * weight < MAX_BYTE ? i * weight : MAX_BYTE; });
  };
  const Bytes by_part = multiples(part_weight), by_overflow = multiples(overflow_weight);
  for (int at = 0; at < width; at += LANES) {
    Bytes missing = sub_capped(splat(most), load(parts + at)), extra = load(overflow + at);
    if (part_weight != 1) missing = lookup(by_part, min(missing, splat(15)));
    if (overflow_weight != 1) extra = lookup(by_overflow, min(extra, splat(15)));
    store(out + at, add_capped(missing, extra));
  }
}

}  // namespace
}  // namespace pegwise
