// Compares the named kernels with the portable ones, for processors where pytest cannot run.
#include <cstdio>
#include <map>
#include <numeric>
#include <random>
#include <string>

#include "exact/solver.hpp"

using namespace pegwise;

namespace {

using Results = std::map<std::string, std::vector<int>>;

// What every kernel makes of one random case.
Results run_kernels(const Kernels& kernels, unsigned seed) {
  std::mt19937 random(seed);
  auto below = [&](int end) { return int(random() % end); };
  Results results;
  auto note = [&](const char* name, const auto& values) {
    results[name].insert(results[name].end(), values.begin(), values.end());
  };

  const Space space{1 + int(seed % MAX_ROW_PEGS), 2 + below(9)};
  const int count = 1 + below(300), width = padded(count), size = 1 + below(seed % 3 ? 40 : 600);
  Codes codes(space.pegs);
  for (int i = 0; i < (count + size) * space.pegs; i++)
    codes.symbols.push_back(below(space.symbols));
  std::vector<u8> storage;
  const Planes planes = lay_out(space, kernels, count, [&](int i) { return codes[i]; }, storage);
  for (int symbol = 0; symbol < space.symbols; symbol++) {
    const u8* plane = planes.counts + symbol * planes.stride;
    note("count_symbols", std::vector<u8>(plane, plane + width));
  }

  const SharedLabels labels(feedback_named("black-white"), codes);
  std::vector<u8> table(size * width), parts(width), overflow(width), bytes(width), more(width);
  std::vector<const u8*> rows;
  for (int i = 0; i < size; i++) {
    kernels.score_row(planes, width, codes[count + i], space.pegs, labels.by_counts.data(),
                      &table[i * width]);
    rows.push_back(&table[i * width]);
  }
  note("score_row", table);
  const Rows set{rows.data(), size, labels.losing};
  const int most = kernels.count_parts(set, width, parts.data()), some = below(most + 1);
  note("count_parts", parts), note("count_parts", std::array{most});
  note("most_parts", std::array{kernels.most_parts(set, width, some, most)});
  kernels.count_overflow(set, width, parts.data(), some, below(9), overflow.data());
  note("count_overflow", overflow);
  kernels.weigh(parts.data(), overflow.data(), width, most, 1 + seed % 3, 1 + seed % 5 * 40,
                bytes.data());
  note("weigh", bytes);

  std::vector<u8> prices(size * PRICED_RANKS);
  for (u8& price : prices) price = below(BYTE_VALUES);
  std::vector<u16> sums(width);
  kernels.price_ranks(table.data(), std::min(size, 64), width, width, prices.data(), sums.data());
  note("price_ranks", sums);

  std::vector<u16> words(MAX_SHARED_LABELS * STRIP), columns(width);
  std::iota(columns.begin(), columns.end(), 0);
  kernels.size_parts(set, width - STRIP, words.data());
  note("size_parts", words);
  int next = 0;
  const int found = kernels.find_value(parts.data(), width, some, words.data(), &next);
  note("find_value", words), note("find_value", std::array{found, next});
  kernels.count_labels(rows[0], width, labels.losing, words.data());
  note("count_labels", words);
  kernels.pick(rows[0], width, stored_label(below(labels.losing)), columns.data(), words.data());
  note("pick", words);

  const int low = below(most + 1);
  note("find_range", std::array{kernels.find_range(parts.data(), width, low, most, words.data())});
  note("find_range", words);

  TailGuess guess;
  guess.pegs = std::min(space.pegs, 7), guess.symbols = space.symbols;
  guess.counts_every_use = below(2);
  for (int i = 0; i < guess.pegs; i++) guess.peg[i] = i, guess.symbol_on_peg[i] = codes[0][i];
  for (int i = 0; i < guess.symbols; i++) guess.symbol[i] = i, guess.uses[i] = below(3);
  kernels.score_secrets(planes, width, guess, bytes.data());
  note("score_secrets", bytes);
  for (int weight : {1, 200, 200}) {
    const int left = kernels.add_misses(bytes.data(), width, seed % 2 ? 255 : 224,
                                        bytes[below(width)], weight, 1, more.data());
    note("add_misses", more), note("add_misses", std::array{left});
  }
  kernels.score_long_strip(planes, codes[count], space.pegs, bytes.data(), more.data());
  note("score_long_strip", bytes), note("score_long_strip", more);
  std::vector<u8> marks(2 * width);
  kernels.score_marks(planes, width, codes[count], space.pegs, seed / 8 % 2, marks.data());
  note("score_marks", marks);
  kernels.score_marks_by_counts(planes, width, codes[count], space.pegs, marks.data());
  note("score_marks_by_counts", marks);
  std::vector<u8> turned(width * STRIP);
  kernels.transpose_strip(table.data(), std::min(size, STRIP), count, turned.data(), STRIP);
  note("transpose_strip", turned);

  const int own_labels = 1 + below(WIN + 1);
  for (u8& label : table) label = below(50) ? below(own_labels) : WIN;
  const Rows own{rows.data(), size, MAX_LABELS, false};
  const int most_own = kernels.count_parts(own, width, parts.data());
  note("own count_parts", parts), note("own count_parts", std::array{most_own});
  note("own most_parts", std::array{kernels.most_parts(own, width, below(most_own + 1), most_own)});
  kernels.count_overflow(own, width, parts.data(), 0, below(9), overflow.data());
  note("own count_overflow", overflow);
  return results;
}

// The same for the kernels of bags. Returns false if a reply differs from the plain score.
bool run_bag_kernels(const Kernels& kernels, unsigned seed, Results& results) {
  std::mt19937 random(seed);
  const int pegs = 1 + int(seed % MAX_ROW_PEGS);
  const Space space{pegs, 2 + int(random() % (pegs < 4 ? 8 : pegs < 6 ? 3 : 1))};
  const Feedback& feedback = feedback_named("black-white");
  const Codes codes = all_codes(space, feedback);
  const ReplyTable table(space, feedback, codes, kernels, true);
  const Bags& bags = *table.bags;
  const int size = 1 + random() % 40, width = bags.width();
  std::vector<Id> set;
  std::vector<u16> own_bags;
  std::vector<const u8*> totals;
  std::vector<u8> weights, parts(width), sizes(width * (pegs + 1));
  for (int i = 0; i < size; i++) {
    set.push_back(Id(random() % codes.size()));
    own_bags.push_back(u16(bags.bag_of(set[i])));
    totals.push_back(bags.totals(own_bags[i]));
    weights.push_back(u8(random() % 50));
  }
  results["bound_bags"] = {kernels.bound_bags({totals.data(), size, 0}, width, pegs, parts.data())};
  results["bound_bags"].insert(results["bound_bags"].end(), parts.begin(), parts.end());
  kernels.count_totals({totals.data(), size, 0}, own_bags.data(), weights.data(), width, pegs,
                       sizes.data());
  results["count_totals"].assign(sizes.begin(), sizes.end());

  Problem problem(table, Prices({}), false, 1, {.room_margin = MAX_BYTE});
  RoomCounter rooms(problem);
  rooms.start(set_of(set), 0, CountBound(problem.prices, size, 0, table.losing(), NEVER), NEVER);
  std::vector<u8> counts(bags.guess_at.size()), overflow(counts.size());
  for (int bag = 0; bag < width && bags.starts[bag] < bags.starts[bag + 1]; bag++)
    rooms.count(bag, &counts[bags.starts[bag]], &overflow[bags.starts[bag]]);
  counts.resize(bags.last_span());
  counts.insert(counts.end(), overflow.begin(), overflow.begin() + bags.last_span());
  results["count_rooms"].assign(counts.begin(), counts.end());

  BagScanner scanner(problem);
  scanner.start(set_of(set));
  const int spans[] = {int(random() % bags.last_span()), bags.last_span()};
  const Rows rows = scanner.score(spans, 2);
  for (int i = 0; i < size; i++)
    for (int place = 0; place < 2 * SPAN; place++) {
      const Id guess = bags.guess_at[spans[place / SPAN] + place % SPAN];
      const Counts counts = counts_of(codes[set[i]], codes[guess], pegs);
      if (rows.rows[i][place] != table.shared_labels->by_counts[counts.number()]) return false;
    }
  return true;
}

Cost least_total(const Kernels& kernels, const Space& space, const char* name = "black-white",
                 bool by_bags = false, MaybeDemands demands = {}) {
  const Feedback& feedback = feedback_named(name);
  ReplyTable table(space, feedback, all_codes(space, feedback), kernels, by_bags);
  table.fill(0, 1);
  Solver solver(table, Prices({}), false, 1 << 20, Thresholds::for_game(table, Prices({}), false),
                demands);
  return solver.with_search({}, &Search::solve, NEVER);
}

}  // namespace

int main(int count, char** arguments) {
  const Kernels& fast = *available_kernels().front();
  if (count != 2 || fast.name != std::string(arguments[1]))
    return std::printf("The kernels in use are %s.\n", fast.name), 1;
  constexpr unsigned CASES = 400;
  for (unsigned seed = 0; seed < CASES; seed++) {
    Results expected = run_kernels(PORTABLE_KERNELS, seed), found = run_kernels(fast, seed);
    if (!run_bag_kernels(PORTABLE_KERNELS, seed, expected) || !run_bag_kernels(fast, seed, found))
      return std::printf("score_spans is wrong on seed %u.\n", seed), 1;
    for (const auto& [name, values] : found)
      if (values != expected.at(name))
        return std::printf("%s differs on seed %u.\n", name.c_str(), seed), 1;
  }
  // These totals are in tests/data/known_optima.csv.
  if (least_total(fast, {4, 6}, "black-white", true) != 5625 || least_total(fast, {5, 4}) != 3954 ||
      least_total(fast, {5, 4}, "black-white", true) != 3954 ||
      least_total(fast, {4, 5}, "positions") != 1888 ||
      least_total(fast, {3, 5}, "positions", false, Demands()) != 380)
    return std::puts("The search finds a wrong total."), 1;
  std::printf("The %s kernels agree with the portable ones on %u cases.\n", fast.name, CASES);
}
