// Kernels that bound whole bags of guesses, and score the guesses of a few.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

// Each kernel here has a version for each length of code, so that its loops unroll.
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
  constexpr decltype(&bound_bags_of<1>) BY_PEGS[] = FOR_EACH_LENGTH(bound_bags_of);
  return BY_PEGS[pegs - 1](totals, width, out);
}

// For each weight, zeros with the weight in their midst. Sixteen of them make a table for `lookup`
// that picks out one total.
constexpr struct LoneWeights {
  u8 entries[BYTE_VALUES][MAX_ROW_PEGS + 16] = {};
  constexpr LoneWeights() {
    for (int weight = 0; weight < BYTE_VALUES; weight++) entries[weight][MAX_ROW_PEGS] = u8(weight);
  }
  Bytes table(int weight, int total) const {
    return load_table(entries[weight] + MAX_ROW_PEGS - total);
  }
} LONE_WEIGHTS;

// `count_totals`, but for the full total.
template <int PEGS>
void count_totals_of(Rows totals, const u8* weights, int width, u8* out) {
  for (int at = 0; at < width; at += 2 * LANES) {
    Bytes sizes[PEGS][2] = {};
    for (int i = 0; i < totals.count; i++) {
      const Bytes own[2] = {load(totals.rows[i] + at), load(totals.rows[i] + at + LANES)};
      for (int total = 0; total < PEGS; total++)
        for (int v = 0; v < 2; v++)
          sizes[total][v] =
              add_capped(sizes[total][v], lookup(LONE_WEIGHTS.table(weights[i], total), own[v]));
    }
    for (int total = 0; total < PEGS; total++)
      for (int v = 0; v < 2; v++) store(out + total * width + at + v * LANES, sizes[total][v]);
  }
}

void count_totals(Rows totals, const u16* bags, const u8* weights, int width, int pegs, u8* out) {
  constexpr decltype(&count_totals_of<1>) BY_PEGS[] = FOR_EACH_LENGTH(count_totals_of);
  BY_PEGS[pegs - 1](totals, weights, width, out);
  // A secret has the full total with its own bag alone.
  u8* const full = out + pegs * width;
  std::memset(full, 0, width);
  for (int i = 0; i < totals.count; i++) {
    const int sum = full[bags[i]] + weights[i];
    full[bags[i]] = u8(sum < MAX_BYTE ? sum : MAX_BYTE);
  }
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
        number -= Bytes(symbols[peg] == copies_of(secret->symbols[peg]));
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
  constexpr decltype(&score_spans_of<1>) BY_PEGS[] = FOR_EACH_LENGTH(score_spans_of);
  BY_PEGS[pegs - 1](columns, spans, span_count, secrets, secret_count, labels, out, stride);
}

}  // namespace
}  // namespace pegwise
