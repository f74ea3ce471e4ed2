// Shows the tests what the kernels of the exact search make of a table.
#include <numeric>

#include "bindings/bindings.hpp"
#include "exact/bag_bounds.hpp"
#include "exact/room_counter.hpp"

namespace pegwise {
namespace {

// Each kernel's result on all the secrets, by name. The arguments are those of the kernels.
nb::dict probe(const ReplyTable& table, int known, int enough, int need, int room, int part_weight,
               int overflow_weight, int value) {
  require(!table.bags, "this table has no rows");
  const Kernels& kernels = table.kernels;
  std::vector<const u8*> rows;
  const Rows set = table.rows_of(set_of(table.secrets), rows);
  std::vector<u8> parts(table.width), overflow(table.width), penalties(table.width);
  std::vector<u16> sizes(table.width * table.losing()), places(table.width);
  const int most = kernels.count_parts(set, table.width, parts.data());
  kernels.count_overflow(set, table.width, parts.data(), need, room, overflow.data());
  kernels.weigh(parts.data(), overflow.data(), table.width, most, part_weight, overflow_weight,
                penalties.data());
  for (int first = 0; set.are_shared && first < table.width; first += STRIP)
    kernels.size_parts(set, first, &sizes[first * table.losing()]);
  int next;
  places.resize(kernels.find_value(parts.data(), table.width, value, places.data(), &next));

  std::vector<u16> label_counts(table.losing()), columns(table.width), picked(table.width);
  std::iota(columns.begin(), columns.end(), 0);
  if (set.are_shared)
    kernels.count_labels(rows[0], table.width, table.losing(), label_counts.data());
  const int label = value % table.losing(), stored = set.are_shared ? stored_label(label) : label;
  kernels.pick(rows[0], table.width, stored, columns.data(), picked.data());
  picked.resize(std::count(rows[0], rows[0] + table.width, stored));

  nb::list labels;
  for (const u8* row : rows) labels.append(nb::bytes(row, table.width));
  nb::dict found;
  found["losing"] = table.losing();
  found["rows"] = labels;
  found["parts"] = parts;
  found["most"] = most;
  found["most_parts"] = kernels.most_parts(set, table.width, known, enough);
  found["overflow"] = overflow;
  found["penalties"] = penalties;
  found["sizes"] = sizes;
  found["places"] = places;
  found["next"] = next;
  found["label_counts"] = label_counts;
  found["picked"] = picked;
  return found;
}

// The result of each method of BagBounds on all the secrets, by name.
nb::dict probe_bags(const ReplyTable& table, std::vector<Cost> prices, Cost budget,
                    int overflow_from) {
  require(table.bags.has_value(), "this table has no bags");
  Thresholds thresholds;
  thresholds.overflow_from = overflow_from;
  Problem problem(table, prices, false, 0, thresholds);
  BagBounds bounds(problem);
  const int top = bounds.start(set_of(table.secrets));
  const int branching = bounds.most_parts(0, top);
  nb::dict found;
  found["top"] = top;
  found["by_a_member"] = bounds.most_by_a_member();
  found["branching"] = branching;
  found["bound"] = bounds.weigh(0, branching, budget);
  found["others"] = bounds.choose(budget);
  nb::list chosen;
  for (int guess = 0; guess < table.guesses.size(); guess++)
    chosen.append(bounds.is_chosen(Id(guess)));
  found["chosen"] = chosen;
  return found;
}

// Each guess's count bound on all the secrets, with every part's own room.
std::vector<Cost> probe_rooms(const ReplyTable& table, std::vector<Cost> prices, int branching,
                              Cost budget) {
  const Set set = set_of(table.secrets);
  require(table.bags && set.size <= MAX_IN_RUNS, "this table has no bags, or too many secrets");
  Problem problem(table, prices, false, 0, {.room_margin = MAX_BYTE});
  const CountBound bound(problem.prices, set.size, 0, branching, budget);
  require(bound.minds_overflow(), "these prices make no use of rooms");
  RoomCounter counter(problem);
  counter.start(set, 0, bound, budget);
  const Bags& bags = *table.bags;
  std::vector<u8> parts(bags.guess_at.size()), overflow(parts.size());
  for (int bag = 0; bag < bags.width(); bag++)
    if (const int first = bags.starts[bag]; first < bags.starts[bag + 1])
      counter.count(bag, &parts[first], &overflow[first]);
  std::vector<Cost> bounds;
  for (int guess = 0; guess < table.guesses.size(); guess++) {
    const int column = bags.column_of(Id(guess));
    bounds.push_back(bound.of(set.has(Id(guess)), parts[column], overflow[column]));
  }
  return bounds;
}

}  // namespace

void bind_probe(nb::module_& module) {
  module.def("probe", probe);
  module.def("probe_bags", probe_bags);
  module.def("probe_rooms", probe_rooms);
}

}  // namespace pegwise
