// The kernel that bounds the guesses of one bag by the room in each of their parts.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

// The parts that one vector of guesses, all of one bag, cut a set into. A part is known by its
// total and its blacks. Each run of the set has one total, so only blacks need counting.
template <int PEGS>
class RunCuts {
 public:
  RunCuts(const SetInRuns& set, int bag) : set_(set) {
    u8 totals[MAX_IN_RUNS + SPAN];
    for (int run = 0; run < set.count; run++) totals[run] = set.runs[run].totals[bag];
    store(totals + set.count, splat(MAX_BYTE));
    const Run** next = by_class_;
    for (int total = 0; total <= PEGS; total++) {
      class_starts_[total] = next;
      for (int at = 0; at < set.count; at += LANES)
        for (u32 lanes = equal_lanes(load(totals + at), splat(total)); lanes; lanes &= lanes - 1)
          *next++ = &set.runs[at + __builtin_ctz(lanes)];
    }
    class_starts_[PEGS + 1] = next;
  }

  // The most blacks in a losing reply with this total.
  static constexpr int most_blacks(int total) { return total < PEGS ? total : PEGS - 2; }

  // Cuts the set with the guesses from this column on.
  [[gnu::always_inline]] void cut(Planes guesses, int column) {
    tally_blacks(guesses, column);
#pragma GCC unroll 9
    for (int total = 0; total <= PEGS; total++) {
      Bytes sizes[TALLIED] = {};
      int secrets = 0;
      for (const Run* const* run = class_starts_[total]; run < class_starts_[total + 1]; run++) {
        for (int blacks = 0; blacks < TALLIED && blacks <= total; blacks++)
          sizes[blacks] += count(**run, blacks);
        secrets += (*run)->end - (*run)->begin;
      }
      Bytes rest = splat(secrets);
      for (int blacks = 0; blacks < TALLIED; blacks++)
        rest -= sizes_[total][blacks] = sizes[blacks];
      sizes_[total][TALLIED] = rest;
    }
  }

  Bytes size(int total, int blacks) const { return sizes_[total][blacks]; }

  // The most parts, a win included, that this part could be cut into by a guess whose bag holds one
  // of its secrets. It is the bound of `bound_bags`, for those bags alone.
  Bytes most_by_own_bags(int total, int blacks) const {
    if (blacks >= TALLIED) return size(total, blacks);
    const Run* const* const runs = class_starts_[total];
    const int run_count = int(class_starts_[total + 1] - runs);
    Bytes secrets[MAX_IN_RUNS], most{};
    int bags[MAX_IN_RUNS];
    for (int i = 0; i < run_count; i++)
      secrets[i] = count(*runs[i], blacks), bags[i] = runs[i]->bag;
    for (int next = 0; next < run_count; next++) {
      const u8* const totals = runs[next]->totals;
      Bytes classes[PEGS + 1] = {};
      for (int i = 0; i < run_count; i++) {
        const u32* const is_total = ONLY_MIDDLE + MAX_ROW_PEGS - totals[bags[i]];
        for (int own = 1; own <= PEGS; own++) classes[own] += secrets[i] & copies_of(is_total[own]);
      }
      Bytes parts{}, rest = size(total, blacks);
      for (int own = 1; own <= PEGS; own++) {
        parts += min(classes[own], splat(own < PEGS ? own + 1 : PEGS));
        rest -= classes[own];
      }
      parts += min(rest, splat(1));
      most = max(most, parts & ~Bytes(classes[PEGS] == 0));
    }
    return most;
  }

 private:
  // Blacks below this are tallied. A secret with more is in the last part of its class, or wins.
  static constexpr int TALLIED = PEGS > 1 ? PEGS - 1 : 1, PAIRS = (TALLIED + 1) / 2;
  // Read from the right place on, this has a mask for each total that keeps just one.
  static constexpr u32 ONLY_MIDDLE[2 * MAX_ROW_PEGS + 1] = {0, 0, 0, 0, 0, 0, 0, 0, ~0u};

  // Keeps running sums of four-bit counters, which wrap. Their difference over one run does not,
  // and a loop that need not stop at the end of each run is far quicker.
  [[gnu::always_inline]] void tally_blacks(Planes guesses, int column) {
    Bytes symbols[PEGS], sums[PAIRS] = {};
    for (int peg = 0; peg < PEGS; peg++)
      symbols[peg] = load(guesses.pegs + peg * guesses.stride + column);
    for (int pair = 0; pair < PAIRS; pair++) tallies_[0][pair] = Bytes{};
    const u32* secret = set_.symbols;
    for (int i = 1, size = set_.runs[set_.count - 1].end; i <= size; i++, secret += PEGS) {
      Bytes blacks{};
      for (int peg = 0; peg < PEGS; peg++) blacks -= Bytes(symbols[peg] == copies_of(secret[peg]));
      for (int pair = 0; pair < PAIRS; pair++)
        tallies_[i][pair] = sums[pair] += lookup(nibbles_of_pair(pair), blacks);
    }
  }

  // How many of the run's secrets earn so many blacks.
  [[gnu::always_inline]] Bytes count(const Run& run, int blacks) const {
    const Bytes pair = tallies_[run.end][blacks / 2] - tallies_[run.begin][blacks / 2];
    return blacks % 2 ? pair >> 4 : pair & 15;
  }

  const SetInRuns set_;
  const Run* by_class_[MAX_IN_RUNS];    // the runs, in the order of their totals with the guesses
  const Run** class_starts_[PEGS + 2];  // where those of each total begin
  Bytes tallies_[MAX_IN_RUNS + 1][PAIRS], sizes_[PEGS + 1][TALLIED + 1];
};

template <int PEGS>
void count_rooms_of(const SetInRuns& set, Planes guesses, int count, int bag, const Rooms& rooms,
                    u8* parts_out, u8* overflow_out) {
  static_assert(LONGEST_RUN <= NIBBLE_ROWS);
  RunCuts<PEGS> cuts(set, bag);
  const Bytes room = splat(rooms.branching + 1), enough_for = load_table(rooms.enough_overflow);
  for (int at = 0; at < count; at += LANES) {
    cuts.cut(guesses, at);
    Bytes parts{}, overflow{};
#pragma GCC unroll 9
    for (int total = 0; total <= PEGS; total++)
      for (int blacks = 0; blacks <= cuts.most_blacks(total); blacks++) {
        parts += min(cuts.size(total, blacks), splat(1));
        overflow += sub_capped(cuts.size(total, blacks), room);
      }
    const Bytes is_real = Bytes(lane_numbers() < splat(count - at < LANES ? count - at : LANES));
    parts &= is_real, overflow |= ~is_real;
    const Bytes missing = min(sub_capped(splat(rooms.branching), parts), splat(MOST_MISSING));
    const Bytes enough = lookup(enough_for, missing);

    // Smaller rooms are dear to find, so only where a guess that is still in doubt may gain. No
    // other lane takes them, or the search would depend on the width of a vector.
    Bytes in_doubt = Bytes(overflow < enough);
    for (int total = 0; total <= PEGS && lanes_at_least(in_doubt, splat(1)); total++)
      for (int blacks = 0; blacks <= cuts.most_blacks(total); blacks++) {
        const Bytes size = cuts.size(total, blacks);
        const Bytes may_gain = in_doubt & Bytes(size >= splat(rooms.least_size));
        if (!lanes_at_least(may_gain, splat(1))) continue;
        const Bytes by_others =
            sub_capped(min(size, splat(rooms.most_by_others)), splat(rooms.worth_of_a_win));
        const Bytes own_room = max(by_others, cuts.most_by_own_bags(total, blacks));
        overflow = add_capped(overflow, sub_capped(min(size, room), own_room) & may_gain);
        in_doubt = Bytes(overflow < enough);
      }
    store(parts_out + at, parts);
    store(overflow_out + at, overflow);
  }
}

void count_rooms(const SetInRuns& set, Planes guesses, int count, int bag, int pegs,
                 const Rooms& rooms, u8* parts, u8* overflow) {
  constexpr decltype(&count_rooms_of<1>) BY_PEGS[] = FOR_EACH_LENGTH(count_rooms_of);
  BY_PEGS[pegs - 1](set, guesses, count, bag, rooms, parts, overflow);
}

}  // namespace
}  // namespace pegwise
