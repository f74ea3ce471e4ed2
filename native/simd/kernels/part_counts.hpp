// Kernels that count the parts of many guesses.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

// Counts parts by giving each label one bit: OCTETS bytes hold a guess's set of replies.
template <int OCTETS>
struct PartCounter {
  const Bytes bit_of[2] = {table_of([](int i) { return i < 8 ? 1 << i : 0; }),
                           table_of([](int i) { return i < 8 ? 0 : 1 << (i - 8); })};
  const Bytes bits_in = table_of([](int i) { return __builtin_popcount(i); });

  Bytes count_bits(Bytes bits) const {
    return lookup(bits_in, bits & 15) + lookup(bits_in, bits >> 4);
  }

  // Sets `parts` to the losing parts of the strip of guesses that starts at `first`.
  [[gnu::always_inline]] void count_strip(Rows set, int first, Bytes* parts) const {
    constexpr int AT_ONCE = !HAS_FEW_REGISTERS ? VECTORS : OCTETS <= 2 ? 2 : 1;
    for (int from = 0; from < VECTORS; from += AT_ONCE) {
      Bytes seen[AT_ONCE][OCTETS] = {};
      for (int i = 0; i < set.count; i++)
        for (int v = 0; v < AT_ONCE; v++) {
          Bytes labels = load(set.rows[i] + first + (from + v) * LANES);
          for (int o = 0; o < OCTETS; o++)
            seen[v][o] |= lookup(bit_of[o % 2], in_group<OCTETS>(labels, o / 2));
        }
      for (int v = 0; v < AT_ONCE; v++) {
        parts[from + v] = Bytes{};
        for (Bytes bits : seen[v]) parts[from + v] += count_bits(bits);
      }
    }
  }

  static int count_parts(Rows set, int width, u8* out) {
    const PartCounter counter;
    Bytes most{}, parts[VECTORS];
    for (int first = 0; first < width; first += STRIP) {
      counter.count_strip(set, first, parts);
      for (int v = 0; v < VECTORS; v++) {
        store(out + first + v * LANES, parts[v]);
        most = max(most, parts[v]);
      }
    }
    return max_lane(most);
  }

  static int most_parts(Rows set, int width, int known, int enough) {
    const PartCounter counter;
    Bytes parts[VECTORS];
    for (int first = 0; first < width && known < enough; first += STRIP) {
      counter.count_strip(set, first, parts);
      for (int v = 1; v < VECTORS; v++) parts[0] = max(parts[0], parts[v]);
      if (lanes_at_least(parts[0], splat(known + 1))) known = max_lane(parts[0]);
    }
    return known;
  }
};

// With labels of their own, guesses have too many for a bit each in one go. Both methods below
// count one vector of guesses, and stop at an upper bound once none can have over `known` parts.
constexpr int MAX_PAIRED_ROWS = 40, MAX_FOLLOWED_ROWS = 24;

// The parts, by comparing secrets: one makes no new part if an earlier one has its label.
[[gnu::always_inline]] inline Bytes parts_by_pairs(Rows set, int at, int known) {
  Bytes labels[MAX_PAIRED_ROWS];
  const Bytes win = splat(WIN), wanted = splat(known + 1);
  Bytes parts = splat(set.count);
  for (int first = 0; first < set.count; first += 4) {
    Bytes own[4], is_old[4];
    for (int i = 0; i < 4; i++) {
      own[i] = labels[first + i] = first + i < set.count ? load(set.rows[first + i] + at) : win;
      is_old[i] = Bytes(own[i] == win);
      for (int before = 0; before < i; before++) is_old[i] |= Bytes(own[i] == own[before]);
    }
    for (int before = 0; before < first; before += 4)
      for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++) is_old[i] |= Bytes(own[i] == labels[before + j]);
    for (int i = 0; i < 4 && first + i < set.count; i++) parts += is_old[i];
    if (!lanes_at_least(parts, wanted)) break;
  }
  return parts;
}

// The parts, by a bit each for 32 labels at a time. Few secrets have later ones, and each may be a
// part. With nothing known, it is enough to ask whether any has.
template <bool IS_KNOWN>
[[gnu::always_inline]] inline Bytes parts_by_windows(Rows set, int at, int known) {
  const PartCounter<4> counter;
  Bytes parts{};
  constexpr int WINDOW = 32, LAST_BASE = BYTE_VALUES - WINDOW;
  for (int base = 0;; base += WINDOW) {
    Bytes seen[4] = {}, later{};
    const Bytes low = splat(base), high = splat(base + 16),
                end = splat(base < LAST_BASE ? base + WINDOW : WIN);
    for (int i = 0; i < set.count; i++) {
      const Bytes labels = load(set.rows[i] + at);
      const Bytes index[2] = {below_16(labels - low), below_16(labels - high)};
      for (int o = 0; o < 4; o++) seen[o] |= lookup(counter.bit_of[o % 2], index[o / 2]);
      const Bytes next = labels + 1;  // WIN wraps to 0
      later = IS_KNOWN ? add_capped(later, min(sub_capped(next, end), splat(1))) : max(later, next);
    }
    if (!IS_KNOWN) later = sub_capped(later, end);
    if (base == LAST_BASE) seen[3] &= 0x7f;  // the last bit is that of WIN
    for (Bytes bits : seen) parts += counter.count_bits(bits);
    const Bytes most = add_capped(parts, later);
    if (!lanes_at_least(later, splat(1)) || !lanes_at_least(most, splat(known + 1))) return most;
  }
}

// The parts, by whichever method is quicker for so many secrets.
[[gnu::always_inline]] inline Bytes own_parts(Rows set, int at, int known) {
  // The processor fetches ahead by itself in only so many rows.
  if (set.count > MAX_FOLLOWED_ROWS && at % STRIP == 0)
    for (int i = 0; i < set.count; i++) __builtin_prefetch(set.rows[i] + at + 2 * STRIP);
  return set.count <= MAX_PAIRED_ROWS ? parts_by_pairs(set, at, known)
         : known                      ? parts_by_windows<true>(set, at, known)
                                      : parts_by_windows<false>(set, at, 0);
}

int count_parts(Rows set, int width, u8* out) {
  constexpr decltype(&PartCounter<1>::count_parts) BY_OCTETS[] = {
      PartCounter<1>::count_parts, PartCounter<2>::count_parts, PartCounter<3>::count_parts,
      PartCounter<4>::count_parts, PartCounter<5>::count_parts, PartCounter<6>::count_parts};
  if (set.are_shared) return BY_OCTETS[(set.losing - 1) / 8](set, width, out);
  Bytes most{};
  for (int at = 0; at < width; at += LANES) {
    const Bytes parts = own_parts(set, at, 0);
    store(out + at, parts);
    most = max(most, parts);
  }
  return max_lane(most);
}

int most_parts(Rows set, int width, int known, int enough) {
  constexpr decltype(&PartCounter<1>::most_parts) BY_OCTETS[] = {
      PartCounter<1>::most_parts, PartCounter<2>::most_parts, PartCounter<3>::most_parts,
      PartCounter<4>::most_parts, PartCounter<5>::most_parts, PartCounter<6>::most_parts};
  if (set.are_shared) return BY_OCTETS[(set.losing - 1) / 8](set, width, known, enough);
  for (int at = 0; at < width && known < enough; at += LANES) {
    const Bytes parts = own_parts(set, at, known);
    if (lanes_at_least(parts, splat(known + 1))) known = max_lane(parts);
  }
  return known;
}

}  // namespace
}  // namespace pegwise
