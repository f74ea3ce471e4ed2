// Compiled once for each instruction set. Nothing here may use an inline function with external
// linkage, such as the standard library's: the linker could hand its AVX2 copy to everyone.
#include "simd/kernels.hpp"

#include "simd/vector.hpp"

namespace pegwise {
namespace {

constexpr int STEP = BLOCK / LANES;  // vectors to a block

// Indices for `lookup` that pick out the labels 16 * group to 16 * group + 15.
template <int OCTETS = 0>
inline Bytes in_group(Bytes labels, int group) {
  if (group == 0) return labels;
  if (OCTETS == 3 && LOOKUP_WRAPS) return labels ^ splat(RARE);  // WIN then reads entry 15: zero
  return below_16(labels ^ splat(RARE + 16 * group));
}

void count_symbols(const u8* peg_planes, int pegs, int symbols, int stride, int width, u8* out) {
  for (int symbol = 0; symbol < symbols; symbol++)
    for (int at = 0; at < width; at += LANES) {
      Bytes count{};
      for (int peg = 0; peg < pegs; peg++)
        count -= Bytes(load(peg_planes + peg * stride + at) == splat(symbol));
      store(out + symbol * stride + at, count);
    }
}

template <int PEGS>
void score_row_of(Planes guesses, int width, const u8* secret, const u8* labels, u8* out) {
  constexpr int GROUPS = (PEGS + 1) * (PEGS + 2) / 2 / 16 + 1;
  // A secret's peg is shared when the guess has its symbol more often than the earlier pegs do.
  Bytes symbol[PEGS], earlier[PEGS], label_of[GROUPS];
  const u8* counts[PEGS];
  for (int peg = 0; peg < PEGS; peg++) {
    int same = 0;
    for (int before = 0; before < peg; before++) same += secret[before] == secret[peg];
    symbol[peg] = splat(secret[peg]);
    earlier[peg] = splat(same);
    counts[peg] = guesses.counts + secret[peg] * guesses.stride;
  }
  for (int group = 0; group < GROUPS; group++) label_of[group] = load_table(labels + 16 * group);
  const Bytes triangle = table_of([](int shared) { return shared * (shared + 1) / 2; });
  using Signed = signed char __attribute__((vector_size(LANES)));
  for (int at = 0; at < width; at += LANES) {
    Bytes black{}, shared{}, label{};
    for (int peg = 0; peg < PEGS; peg++) {
      black -= Bytes(load(guesses.pegs + peg * guesses.stride + at) == symbol[peg]);
      shared -= Bytes(Signed(load(counts[peg] + at)) > Signed(earlier[peg]));
    }
    Bytes number = lookup(triangle, shared) + black;
    for (int group = 0; group < GROUPS; group++)
      label |= lookup(label_of[group], GROUPS == 1 ? number : below_16(number ^ splat(16 * group)));
    store(out + at, label);
  }
}

void score_row(Planes guesses, int width, const u8* secret, int pegs, const u8* labels, u8* out) {
  constexpr decltype(&score_row_of<1>) BY_PEGS[] = {
      score_row_of<1>, score_row_of<2>, score_row_of<3>, score_row_of<4>,
      score_row_of<5>, score_row_of<6>, score_row_of<7>, score_row_of<8>};
  BY_PEGS[pegs - 1](guesses, width, secret, labels, out);
}

// Counts parts by giving each label one bit: OCTETS bytes hold a guess's set of replies.
template <int OCTETS>
struct PartCounter {
  const Bytes bit_of[2] = {table_of([](int i) { return i < 8 ? 1 << i : 0; }),
                           table_of([](int i) { return i < 8 ? 0 : 1 << (i - 8); })};
  const Bytes bits_in = table_of([](int i) { return __builtin_popcount(i); });

  Bytes count_bits(Bytes bits) const {
    return lookup(bits_in, bits & 15) + lookup(bits_in, bits >> 4);
  }

  [[gnu::always_inline]] void count_block(Rows set, int first, Bytes* parts) const {
    constexpr int AT_ONCE = !HAS_FEW_REGISTERS ? STEP : OCTETS <= 2 ? 2 : 1;
    for (int from = 0; from < STEP; from += AT_ONCE) {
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
    Bytes most{}, parts[STEP];
    for (int first = 0; first < width; first += BLOCK) {
      counter.count_block(set, first, parts);
      for (int v = 0; v < STEP; v++) {
        store(out + first + v * LANES, parts[v]);
        most = max(most, parts[v]);
      }
    }
    return max_lane(most);
  }

  static int most_parts(Rows set, int width, int known, int enough) {
    const PartCounter counter;
    Bytes parts[STEP];
    for (int first = 0; first < width && known < enough; first += BLOCK) {
      counter.count_block(set, first, parts);
      for (int v = 1; v < STEP; v++) parts[0] = max(parts[0], parts[v]);
      if (lanes_at_least(parts[0], splat(known + 1))) known = max_lane(parts[0]);
    }
    return known;
  }
};

// With labels of their own, guesses have too many for a bit each in one go. Both methods below
// count one vector of guesses, and stop at an upper bound once none can have over `known` parts.
constexpr int MAX_PAIRED_ROWS = 40;

// A secret makes no new part if an earlier one has its label.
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

// A bit each for 32 labels at a time. Few secrets have later ones, and each may be a part.
[[gnu::always_inline]] inline Bytes parts_by_windows(Rows set, int at, int known) {
  const PartCounter<4> counter;
  Bytes parts{};
  for (int base = 0;; base += 32) {
    Bytes seen[4] = {}, later{};
    const Bytes low = splat(base), high = splat(base + 16),
                end = splat(base < 224 ? base + 32 : 255);
    for (int i = 0; i < set.count; i++) {
      const Bytes labels = load(set.rows[i] + at);
      const Bytes index[2] = {below_16(labels - low), below_16(labels - high)};
      for (int o = 0; o < 4; o++) seen[o] |= lookup(counter.bit_of[o % 2], index[o / 2]);
      later = add_capped(later, min(sub_capped(labels + 1, end), splat(1)));  // WIN wraps to 0
    }
    if (base == 224) seen[3] &= 0x7f;  // WIN
    for (Bytes bits : seen) parts += counter.count_bits(bits);
    const Bytes most = add_capped(parts, later);
    if (!lanes_at_least(later, splat(1)) || !lanes_at_least(most, splat(known + 1))) return most;
  }
}

[[gnu::always_inline]] inline Bytes own_parts(Rows set, int at, int known) {
  return set.count <= MAX_PAIRED_ROWS ? parts_by_pairs(set, at, known)
                                      : parts_by_windows(set, at, known);
}

int count_own_parts(Rows set, int width, u8* out) {
  Bytes most{};
  for (int at = 0; at < width; at += LANES) {
    const Bytes parts = own_parts(set, at, 0);
    store(out + at, parts);
    most = max(most, parts);
  }
  return max_lane(most);
}

int most_own_parts(Rows set, int width, int known, int enough) {
  for (int at = 0; at < width && known < enough; at += LANES) {
    const Bytes parts = own_parts(set, at, known);
    if (lanes_at_least(parts, splat(known + 1))) known = max_lane(parts);
  }
  return known;
}

int count_parts(Rows set, int width, u8* out) {
  if (!set.are_shared) return count_own_parts(set, width, out);
  constexpr decltype(&PartCounter<1>::count_parts) BY_OCTETS[] = {
      PartCounter<1>::count_parts, PartCounter<2>::count_parts, PartCounter<3>::count_parts,
      PartCounter<4>::count_parts, PartCounter<5>::count_parts, PartCounter<6>::count_parts};
  return BY_OCTETS[(set.losing - 1) / 8](set, width, out);
}

int most_parts(Rows set, int width, int known, int enough) {
  if (!set.are_shared) return most_own_parts(set, width, known, enough);
  constexpr decltype(&PartCounter<1>::most_parts) BY_OCTETS[] = {
      PartCounter<1>::most_parts, PartCounter<2>::most_parts, PartCounter<3>::most_parts,
      PartCounter<4>::most_parts, PartCounter<5>::most_parts, PartCounter<6>::most_parts};
  return BY_OCTETS[(set.losing - 1) / 8](set, width, known, enough);
}

// Sizes parts with a four-bit counter for each label, emptied before it can wrap.
constexpr int NIBBLE_ROWS = 15;

inline Bytes nibbles_of_pair(int pair) {
  return table_of([=](int i) { return i / 2 == pair ? 1 << 4 * (i % 2) : 0; });
}

template <bool ARE_SHARED>
void count_overflow_of(Rows set, int width, const u8* parts, int need, int room, u8* out) {
  constexpr int PAIRS = COMMON_REPLIES / 2;
  Bytes nibble_of[PAIRS];
  for (int pair = 0; pair < PAIRS; pair++) nibble_of[pair] = nibbles_of_pair(pair);
  for (int first = 0; first < width; first += BLOCK) {
    Bytes most{}, sizes[STEP][2 * PAIRS] = {};
    for (int v = 0; v < STEP; v++) most = max(most, load(parts + first + v * LANES));
    int count = lanes_at_least(most, splat(need)) ? set.count : 0;
    for (int start = 0; start < count; start += NIBBLE_ROWS) {
      Bytes packed[STEP][PAIRS] = {};
      int end = start + NIBBLE_ROWS < count ? start + NIBBLE_ROWS : count;
      for (int i = start; i < end; i++)
        for (int v = 0; v < STEP; v++) {
          Bytes labels = load(set.rows[i] + first + v * LANES);
          if (!ARE_SHARED) labels = min(labels, splat(15));
          for (int pair = 0; pair < PAIRS; pair++)
            packed[v][pair] += lookup(nibble_of[pair], labels);
        }
      for (int v = 0; v < STEP; v++)
        for (int pair = 0; pair < PAIRS; pair++) {
          sizes[v][2 * pair] = add_capped(sizes[v][2 * pair], packed[v][pair] & 15);
          sizes[v][2 * pair + 1] = add_capped(sizes[v][2 * pair + 1], packed[v][pair] >> 4);
        }
    }
    for (int v = 0; v < STEP; v++) {
      Bytes overflow{};
      for (Bytes size : sizes[v]) overflow = add_capped(overflow, sub_capped(size, splat(room)));
      store(out + first + v * LANES, overflow);
    }
  }
}

void count_overflow(Rows set, int width, const u8* parts, int need, int room, u8* out) {
  (set.are_shared ? count_overflow_of<true> : count_overflow_of<false>)(set, width, parts, need,
                                                                        room, out);
}

template <int PEGS>
int bound_bags_of(Rows totals, int width, u8* out) {
  constexpr int PAIRS = PEGS / 2 + 1;
  Bytes nibble_of[PAIRS], most{};
  for (int pair = 0; pair < PAIRS; pair++) nibble_of[pair] = nibbles_of_pair(pair);
  auto add_rows = [&](int at, int start, auto add) {
    Bytes packed[2][PAIRS] = {};
    const int end = start + NIBBLE_ROWS < totals.count ? start + NIBBLE_ROWS : totals.count;
    for (int i = start; i < end; i++)
      for (int v = 0; v < 2; v++) {
        const Bytes own = load(totals.rows[i] + at + v * LANES);
        for (int pair = 0; pair < PAIRS; pair++) packed[v][pair] += lookup(nibble_of[pair], own);
      }
    for (int v = 0; v < 2; v++)
      for (int total = 0; total <= PEGS; total++)
        add(v, total, total % 2 ? packed[v][total / 2] >> 4 : packed[v][total / 2] & 15);
  };
  for (int at = 0; at < width; at += 2 * LANES) {
    Bytes parts[2] = {};
    auto add_parts = [&](int v, int total, Bytes size) {
      parts[v] += min(size, splat(total < PEGS ? total + 1 : PEGS));
    };
    if (totals.count <= NIBBLE_ROWS) {
      add_rows(at, 0, add_parts);
    } else {
      Bytes sizes[2][PEGS + 1] = {};
      for (int start = 0; start < totals.count; start += NIBBLE_ROWS)
        add_rows(at, start, [&](int v, int total, Bytes more) {
          sizes[v][total] = add_capped(sizes[v][total], more);
        });
      for (int v = 0; v < 2; v++)
        for (int total = 0; total <= PEGS; total++) add_parts(v, total, sizes[v][total]);
    }
    for (int v = 0; v < 2; v++) {
      store(out + at + v * LANES, parts[v]);
      most = max(most, parts[v]);
    }
  }
  return max_lane(most);
}

int bound_bags(Rows totals, int width, int pegs, u8* out) {
  constexpr decltype(&bound_bags_of<1>) BY_PEGS[] = {
      bound_bags_of<1>, bound_bags_of<2>, bound_bags_of<3>, bound_bags_of<4>,
      bound_bags_of<5>, bound_bags_of<6>, bound_bags_of<7>, bound_bags_of<8>};
  return BY_PEGS[pegs - 1](totals, width, out);
}

template <int PEGS>
void count_totals_of(Rows totals, const u8* weights, int width, u8* out) {
  Bytes only[PEGS + 1];
  for (int total = 0; total <= PEGS; total++)
    only[total] = table_of([=](int i) { return -(i == total); });
  for (int at = 0; at < width; at += 2 * LANES) {
    Bytes sizes[PEGS + 1][2] = {};
    for (int i = 0; i < totals.count; i++) {
      const Bytes own[2] = {load(totals.rows[i] + at), load(totals.rows[i] + at + LANES)};
      for (int total = 0; total <= PEGS; total++)
        for (int v = 0; v < 2; v++)
          sizes[total][v] = add_capped(sizes[total][v], lookup(only[total] & weights[i], own[v]));
    }
    for (int total = 0; total <= PEGS; total++)
      for (int v = 0; v < 2; v++) store(out + total * width + at + v * LANES, sizes[total][v]);
  }
}

void count_totals(Rows totals, const u8* weights, int width, int pegs, u8* out) {
  constexpr decltype(&count_totals_of<1>) BY_PEGS[] = {
      count_totals_of<1>, count_totals_of<2>, count_totals_of<3>, count_totals_of<4>,
      count_totals_of<5>, count_totals_of<6>, count_totals_of<7>, count_totals_of<8>};
  BY_PEGS[pegs - 1](totals, weights, width, out);
}

template <int PEGS>
void score_spans_of(BagColumns columns, const int* spans, int span_count, const BagSecret* secrets,
                    int secret_count, const u8* labels, u8* out, int stride) {
  // Counts::number, but stored as a label is, and with 15 left out so that no total straddles RARE.
  constexpr int GROUPS = PEGS < 5 ? 1 : PEGS < 7 ? 2 : 3;
  const Bytes first_number =
      table_of([](int total) { return total * (total + 1) / 2 + (total < 5 ? 0 : RARE + 1); });
  Bytes label_of[GROUPS];
  for (int group = 0; group < GROUPS; group++)
    label_of[group] = load_table(labels + 16 * group - (group > 0));
  using Words = u32 __attribute__((vector_size(LANES)));
  for (int place = 0; place < span_count * SPAN; place += LANES) {
    const int at = spans[place / SPAN] + place % SPAN, first_bag = columns.bags[at];
    const Bytes bag = load(columns.low_bags + at) - splat(first_bag);
    Bytes symbols[PEGS];
    for (int peg = 0; peg < PEGS; peg++)
      symbols[peg] = load(columns.guesses.pegs + peg * columns.guesses.stride + at);
    u8* to = out + place;
    for (const BagSecret* secret = secrets; secret < secrets + secret_count;
         secret++, to += stride) {
      Bytes number = lookup(first_number, lookup(load_table(secret->totals + first_bag), bag));
      for (int peg = 0; peg < PEGS; peg++)
        number -= Bytes(symbols[peg] == Bytes(Words{} + secret->symbols[peg]));
      Bytes label = lookup(label_of[0], number);
      if (GROUPS == 2 && LOOKUP_WRAPS)
        label |= lookup(label_of[GROUPS - 1], number ^ splat(RARE));
      else
        for (int group = 1; group < GROUPS; group++)
          label |= lookup(label_of[group], in_group(number, group));
      store(to, label);
    }
  }
}

void score_spans(BagColumns columns, const int* spans, int span_count, const BagSecret* secrets,
                 int secret_count, int pegs, const u8* labels, u8* out, int stride) {
  constexpr decltype(&score_spans_of<1>) BY_PEGS[] = {
      score_spans_of<1>, score_spans_of<2>, score_spans_of<3>, score_spans_of<4>,
      score_spans_of<5>, score_spans_of<6>, score_spans_of<7>, score_spans_of<8>};
  BY_PEGS[pegs - 1](columns, spans, span_count, secrets, secret_count, labels, out, stride);
}

int find_range(const u8* values, int width, int low, int high, u16* places) {
  int count = 0;
  for (int first = 0; first < width; first += BLOCK) {
    u64 lanes = 0;
    for (int v = 0; v < STEP; v++)
      lanes |= u64(lanes_at_least(splat(high - low), load(values + first + v * LANES) - splat(low)))
               << v * LANES;
    for (; lanes; lanes &= lanes - 1) places[count++] = u16(first + __builtin_ctzll(lanes));
  }
  return count;
}

// Adds to `out` the sizes for the first 2 * PAIRS labels of the group.
template <int PAIRS>
void size_group(Rows set, int first, int group, u16* out) {
  constexpr int BYTE_ROWS = 17 * NIBBLE_ROWS;
  static const Bytes nibble_of[8] = {nibbles_of_pair(0), nibbles_of_pair(1), nibbles_of_pair(2),
                                     nibbles_of_pair(3), nibbles_of_pair(4), nibbles_of_pair(5),
                                     nibbles_of_pair(6), nibbles_of_pair(7)};
  for (int chunk = 0; chunk < set.count; chunk += BYTE_ROWS)
    for (int v = 0; v < STEP; v++) {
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
        u16* total = out + (16 * group + i) * BLOCK + v * LANES;
        for (int lane = 0; lane < LANES; lane++) total[lane] += counted[lane];
      }
    }
}

void size_parts(Rows set, int first, u16* out) {
  std::memset(out, 0, sizeof(u16) * BLOCK * set.losing);
  for (int group = 0, left = set.losing; left > 0; group++, left -= 16)
    (left <= 4    ? size_group<2>
     : left <= 10 ? size_group<5>
     : left <= 14 ? size_group<7>
                  : size_group<8>)(set, first, group, out);
}

void weigh(const u8* parts, const u8* overflow, int width, int most, int part_weight,
           int overflow_weight, u8* out) {
  auto multiples = [](int weight) {
    return table_of([=](int i) { return i * weight < 255 ? i * weight : 255; });
  };
  const Bytes by_part = multiples(part_weight), by_overflow = multiples(overflow_weight);
  for (int at = 0; at < width; at += LANES) {
    Bytes missing = sub_capped(splat(most), load(parts + at)), extra = load(overflow + at);
    if (part_weight != 1) missing = lookup(by_part, min(missing, splat(15)));
    if (overflow_weight != 1) extra = lookup(by_overflow, min(extra, splat(15)));
    store(out + at, add_capped(missing, extra));
  }
}

int find_value(const u8* values, int width, int value, u16* places, int* next) {
  Bytes least = splat(255);
  int count = 0;
  for (int at = 0; at < width; at += LANES) {
    Bytes here = load(values + at);
    least = min(least, here | Bytes(here <= splat(value)));
    for (u32 lanes = equal_lanes(here, splat(value)); lanes; lanes &= lanes - 1)
      places[count++] = u16(at + __builtin_ctz(lanes));
  }
  *next = 255 - max_lane(~least);
  return count;
}

void count_labels(const u8* labels, int width, int losing, u16* out) {
  for (int label = 0; label < losing; label++) {
    const Bytes wanted = splat(label < 16 ? label : label | RARE);
    int count = 0;
    for (int at = 0; at < width; at += LANES)
      count += __builtin_popcount(equal_lanes(load(labels + at), wanted));
    out[label] = u16(count);
  }
}

void pick(const u8* labels, int width, int label, const u16* items, u16* out) {
  const Bytes wanted = splat(label);
  for (int first = 0; first < width; first += BLOCK) {
    u64 lanes = 0;
    for (int v = 0; v < STEP; v++)
      lanes |= u64(equal_lanes(load(labels + first + v * LANES), wanted)) << v * LANES;
    for (; lanes; lanes &= lanes - 1) *out++ = items[first + __builtin_ctzll(lanes)];
  }
}

void score_secrets(Planes secrets, int width, const Probe& guess_, u8* out) {
  const Probe guess = guess_;  // a copy, which the stores below cannot alias
  for (int first = 0; first < width; first += BLOCK) {
    Bytes reply[STEP] = {};
    for (int i = 0; i < guess.pegs; i++) {
      const u8* plane = secrets.pegs + guess.peg[i] * secrets.stride + first;
      const Bytes symbol = splat(guess.symbol_on_peg[i]);
      for (int v = 0; v < STEP; v++) reply[v] += Bytes(load(plane + v * LANES) == symbol) & 32;
    }
    for (int i = 0; i < guess.symbols; i++) {
      const u8* plane = secrets.counts + guess.symbol[i] * secrets.stride + first;
      const Bytes uses = splat(guess.uses[i]);
      for (int v = 0; v < STEP; v++) {
        const Bytes count = load(plane + v * LANES);
        reply[v] += guess.counts_every_use ? uses & ~Bytes(count == 0) : min(count, uses);
      }
    }
    for (int v = 0; v < STEP; v++) store(out + first + v * LANES, reply[v]);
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

void score_long_block(Planes guesses, const u8* secret, int pegs, u8* black_out, u8* shared_out) {
  Bytes black[STEP] = {}, shared[STEP] = {};
  for (int peg = 0; peg < pegs; peg++) {
    int earlier = 0;
    for (int before = 0; before < peg; before++) earlier += secret[before] == secret[peg];
    const u8* symbols = guesses.pegs + std::size_t(peg) * guesses.stride;
    const u8* counts = guesses.counts + std::size_t(secret[peg]) * guesses.stride;
    for (int v = 0; v < STEP; v++) {
      black[v] -= Bytes(load(symbols + v * LANES) == splat(secret[peg]));
      shared[v] -= Bytes(load(counts + v * LANES) > splat(earlier));
    }
  }
  for (int v = 0; v < STEP; v++)
    store(black_out + v * LANES, black[v]), store(shared_out + v * LANES, shared[v]);
}

// PEGS is zero where the length is not known in advance.
template <int PEGS>
void score_marks_of(Planes many, int width, const u8* one, int length, bool one_is_secret,
                    u8* out) {
  constexpr int ROOM = PEGS ? PEGS : MAX_PEGS;
  const int pegs = PEGS ? PEGS : length;
  Bytes fixed[ROOM];
  for (int peg = 0; peg < pegs; peg++) fixed[peg] = splat(one[peg]);
  for (int at = 0; at < width; at += LANES) {
    Bytes secret[ROOM], guess[ROOM], is_right[ROOM], digits{};
    for (int peg = 0; peg < pegs; peg++) {
      const Bytes own = load(many.pegs + std::size_t(peg) * many.stride + at);
      secret[peg] = one_is_secret ? fixed[peg] : own;
      guess[peg] = one_is_secret ? own : fixed[peg];
      is_right[peg] = Bytes(own == fixed[peg]);
    }
    for (int peg = pegs - 1; peg >= 0; peg--) {
      // A peg is elsewhere if the secret has more unmatched copies than earlier pegs ask for.
      Bytes copies{}, asked{};
      for (int other = 0; other < pegs; other++) {
        if (other != peg) copies -= Bytes(secret[other] == guess[peg]) & ~is_right[other];
        if (other < peg) asked -= Bytes(guess[other] == guess[peg]) & ~is_right[other];
      }
      digits += digits + digits + max(is_right[peg] & 2, min(sub_capped(copies, asked), splat(1)));
      if (peg % 5 == 0) store(out + std::size_t(peg / 5) * width + at, digits), digits = Bytes{};
    }
  }
}

void score_marks(Planes many, int width, const u8* one, int pegs, bool one_is_secret, u8* out) {
  (pegs == 5   ? score_marks_of<5>
   : pegs == 6 ? score_marks_of<6>
               : score_marks_of<0>)(many, width, one, pegs, one_is_secret, out);
}

constexpr Kernels named(const char* name) {
  return {name,           count_symbols, score_row,        count_parts,  most_parts,
          count_overflow, bound_bags,    count_totals,     score_spans,  find_range,
          size_parts,     weigh,         find_value,       count_labels, pick,
          score_secrets,  add_misses,    score_long_block, score_marks};
}

}  // namespace

#ifdef PEGWISE_AVX2
const Kernels& avx2_kernels() {
  static constexpr Kernels kernels = named("avx2");
#elif defined(PEGWISE_NEON)
const Kernels& neon_kernels() {
  static constexpr Kernels kernels = named("neon");
#elif defined(PEGWISE_WASM)
const Kernels& wasm_kernels() {
  static constexpr Kernels kernels = named("wasm");
#else
const Kernels& portable_kernels() {
  static constexpr Kernels kernels = named("portable");
#endif
  return kernels;
}

}  // namespace pegwise
