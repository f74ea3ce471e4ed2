// The loops that handle many codes at a time, one code to a vector lane.
#pragma once

#include "codes.hpp"

namespace pegwise {

constexpr int STRIP = 64;        // the columns of one cache line; rows are padded to whole strips
constexpr u8 WIN = 0xff;         // the label of a win, which no kernel counts
constexpr int MAX_LABELS = 255;  // of the losing replies to one guess

// For the labels that all guesses share: see feedback/labels.hpp.
constexpr int MAX_ROW_PEGS = 8;
constexpr int MAX_SHARED_LABELS = 48;  // room for the replies of 8 pegs
constexpr u8 RARE = 0x80;  // set in stored labels from 16 on, so that a byte shuffle skips them
constexpr int LABEL_SLOTS = 64;  // labels and WIN all differ modulo this

// The versions of a function template for 1 to MAX_ROW_PEGS pegs, to initialise an array.
#define FOR_EACH_LENGTH(f) {f<1>, f<2>, f<3>, f<4>, f<5>, f<6>, f<7>, f<8>}

// A shared label as rows hold it. It is static, so each instruction set has a copy of its own.
static constexpr u8 stored_label(int label) { return u8(label < 16 ? label : label | RARE); }

constexpr int COMMON_REPLIES = 6;  // the lowest labels, whose parts `count_overflow` sizes
constexpr int MARKS_PER_BYTE = 5;  // as digits to base 3
constexpr int PRICED_RANKS = 16;   // for `price_ranks`
constexpr int ONE_BLACK = 32;      // what a black adds to a byte that holds both counts

// So many columns, rounded up to whole strips.
inline int padded(int columns) { return (columns + STRIP - 1) / STRIP * STRIP; }

// Codes turned on their side: one byte plane for each peg, and one for each symbol's count.
struct Planes {
  const u8* pegs;
  const u8* counts;
  int stride;

  // The same codes from that column on.
  Planes from(int column) const { return {pegs + column, counts + column, stride}; }
  // Writes out the code in that column.
  void copy(int column, int length, u8* code) const {
    for (int peg = 0; peg < length; peg++) code[peg] = pegs[std::size_t(peg) * stride + column];
  }
};

// The replies of some secrets: rows[secret][guess] is a losing reply's label, or WIN.
struct Rows {
  const u8* const* rows;
  int count;
  int losing;              // labels are below this
  bool are_shared = true;  // if not, each guess has its own, and none is marked RARE
};

constexpr int SPAN = 32;              // columns that are scored together, from any one
constexpr int LEAST_BAG_COLUMNS = 3;  // so that a span has at most 16 bags

// Guesses that stand bag by bag, so that their totals can be read and only blacks need counting.
struct BagColumns {
  Planes guesses;      // the pegs only
  const u16* bags;     // of each column
  const u8* low_bags;  // the low byte of each
};

constexpr u32 FOUR_COPIES = 0x01010101;  // of a byte, which then load into a vector at no cost

// One secret, as scored against BagColumns.
struct BagSecret {
  const u8* totals;           // with each bag
  u32 symbols[MAX_ROW_PEGS];  // each times FOUR_COPIES
};

constexpr int MAX_IN_RUNS = MAX_BYTE;  // secrets, so that every size fits a byte
constexpr int LONGEST_RUN = 15;        // so that a run's counts fit four bits
constexpr int MOST_MISSING = 15;       // parts, so that a byte shuffle can look them up

// Secrets of one bag that stand together.
struct Run {
  const u8* totals;  // with each bag
  int bag, begin, end;
};

// A set whose secrets stand run by run.
struct SetInRuns {
  const Run* runs;
  int count;
  const u32* symbols;  // of the secrets, end to end, each times FOUR_COPIES
};

// What decides a part's room: the most secrets that it can yield within its next two turns.
struct Rooms {
  int branching;       // no guess has more losing parts
  int most_by_others;  // the same for a guess whose bag holds none of the part's secrets
  int worth_of_a_win;  // 1 if such a guess, which cannot win, does no better than one part fewer
  int least_size;      // of a part whose own room is worth finding
  u8 enough_overflow[MOST_MISSING + 1];  // to rule a guess out, by how many parts it lacks
};

// What is left of a guess once the head of a block is scored, for tails of up to 7 pegs.
struct TailGuess {
  int pegs = 0, symbols = 0;  // how many entries of each pair of lists are in use
  u8 peg[MAX_CODE_BYTES], symbol_on_peg[MAX_CODE_BYTES];  // where it can earn a black
  u8 symbol[MAX_CODE_BYTES], uses[MAX_CODE_BYTES];        // what it can still share
  bool counts_every_use = false;  // if so, one of a symbol in the secret answers all its uses
};

// The kernels of one instruction set. Every `width` is a whole number of strips.
struct Kernels {
  const char* name;

  // ---- kernels/scoring.hpp

  // Fills the count planes of symbols below `symbols` from the peg planes.
  void (*count_symbols)(const u8* peg_planes, int pegs, int symbols, int stride, int width,
                        u8* out);

  // out[guess] = labels[Counts::number] for up to 8 pegs.
  void (*score_row)(Planes guesses, int width, const u8* secret, int pegs, const u8* labels,
                    u8* out);

  // The blacks, and the blacks and whites together, of one strip of guesses of any length.
  void (*score_long_strip)(Planes guesses, const u8* secret, int pegs, u8* black, u8* shared);

  // out[peg / MARKS_PER_BYTE * width + i] = a byte of marks, for one code of any
  // length against many. The one is the secret or the guess.
  void (*score_marks)(Planes many, int width, const u8* one, int pegs, bool one_is_secret, u8* out);

  // The same for one guess, and quicker, where the secrets' planes count each of its symbols.
  void (*score_marks_by_counts)(Planes secrets, int width, const u8* guess, int pegs, u8* out);

  // ---- kernels/transposing.hpp

  // Copies some columns, stored end to end, into one strip of each row, padded with the last.
  void (*transpose_strip)(const u8* columns, int count, int rows, u8* out, std::size_t stride);

  // ---- kernels/part_counts.hpp

  // out[guess] = the number of losing parts. Returns the greatest.
  int (*count_parts)(Rows set, int width, u8* out);

  // The greatest number of losing parts if that is above `known`, else `known`. The scan ends
  // early once it has found `enough`.
  int (*most_parts)(Rows set, int width, int known, int enough);

  // ---- kernels/part_sizes.hpp

  // out[guess] = how many secrets lie beyond the first `room` of their part, at most 255, counting
  // the COMMON_REPLIES lowest labels only. Zero in strips where no guess has `need` parts.
  void (*count_overflow)(Rows set, int width, const u8* parts, int need, int room, u8* out);

  // out[label * STRIP + i] = the size of that part for guess first + i. Shared labels only.
  void (*size_parts)(Rows set, int first, u16* out);

  // out[label] = how often that shared label occurs.
  void (*count_labels)(const u8* labels, int width, int losing, u16* out);

  // out[guess] = a penalty of at most 255: no more than part_weight * max(0, most - parts) +
  // overflow_weight * overflow, and equal if both weights are 1.
  void (*weigh)(const u8* parts, const u8* overflow, int width, int most, int part_weight,
                int overflow_weight, u8* out);

  // ---- kernels/bags.hpp

  // From the secrets' totals with each bag: out[bag] = a number of parts that no guess in the bag
  // exceeds, where a win counts as one. Returns the greatest.
  int (*bound_bags)(Rows totals, int width, int pegs, u8* out);

  // out[total * width + bag] = how many secrets have that total with the bag, at most 255. Each row
  // stands for as many secrets as its weight, whose own bag is in `bags`.
  void (*count_totals)(Rows totals, const u16* bags, const u8* weights, int width, int pegs,
                       u8* out);

  // out[secret * stride + span * SPAN + i] = the label of column spans[span] + i, as in
  // `score_row`.
  void (*score_spans)(BagColumns columns, const int* spans, int span_count,
                      const BagSecret* secrets, int secret_count, int pegs, const u8* labels,
                      u8* out, int stride);

  // ---- kernels/rooms.hpp

  // For `count` guesses of one bag: parts[guess] = the number of losing parts, and overflow[guess]
  // = at least how many secrets lie beyond the room of their part. Both are padded to whole
  // vectors, with 0 and 255.
  void (*count_rooms)(const SetInRuns& set, Planes guesses, int count, int bag, int pegs,
                      const Rooms& rooms, u8* parts, u8* overflow);

  // ---- kernels/finding.hpp

  // Lists the places whose value is from `low` to `high`, and returns how many there are.
  int (*find_range)(const u8* values, int width, int low, int high, u16* places);

  // Lists the places where `value` stands and returns how many there are. Sets `next` to the least
  // greater value, or to 255.
  int (*find_value)(const u8* values, int width, int value, u16* places, int* next);

  // Copies the items that stand where the stored label does.
  void (*pick)(const u8* labels, int width, int label, const u16* items, u16* out);

  // ---- kernels/sifting.hpp

  // out[secret] = ONE_BLACK * black + shared, where shared must be below ONE_BLACK.
  void (*score_secrets)(Planes secrets, int width, const TailGuess& guess, u8* out);

  // Adds `weight` to the misses, up to 255, of each secret whose reply & mask is not `wanted`.
  // Returns how many secrets then have no more misses than allowed.
  int (*add_misses)(const u8* replies, int width, int mask, int wanted, int weight, int allowed,
                    u8* misses);

  // ---- kernels/ranks.hpp

  // out[guess] = the sum over the rows of prices[row * PRICED_RANKS + rank], where a row's rank is
  // how many earlier rows have the same byte for that guess. Higher ranks have the last price.
  void (*price_ranks)(const u8* replies, int count, int stride, int width, const u8* prices,
                      u16* out);
};

// Each is defined only in a build for a processor that may have it.
extern const Kernels PORTABLE_KERNELS, AVX2_KERNELS, SSSE3_KERNELS, NEON_KERNELS, WASM_KERNELS;

// The kernels that this processor can run, the fastest first.
std::vector<const Kernels*> available_kernels();

}  // namespace pegwise
