#include "exact/lookahead.hpp"

namespace pegwise {

void Lookahead::start(Set set, int branching, const u8* parts) {
  branching_ = branching;
  members_.start(set);
  if (shortlist_) shortlist_->start(set, branching, parts);
}

Bound Lookahead::bound(Set subset, int turn, Cost target, const Demands* demands) {
  const Thresholds& thresholds = problem_.thresholds;
  const int size = subset.size;
  assert(size > TRIVIAL_SIZE && subset.ascends());
  if (problem_.bags && size >= thresholds.overflow_from)
    return {std::min(NEVER, by_overflow(subset, turn, target)), false};
  if (shortlist_) shortlist_->count_question();
  auto by_member = [&](int parts) { return problem_.prices.by_parts(size, turn, true, parts); };
  auto by_outsider = [&](int parts) { return problem_.prices.by_parts(size, turn, false, parts); };

  // No guess has more losing parts than `top`, and no member more than `inside`. `told_apart` is
  // the parts, a win included, of a real guess whose bound is the value.
  int top = std::min(size, branching_), inside = std::min(size - 1, top), told_apart = 0;
  const bool bags_first = problem_.bags && size >= thresholds.bags_first_from;
  if (bags_first) {
    top = std::min(top, bag_bounds_.start(subset));
    inside = std::min(inside, bag_bounds_.most_by_a_member());
  }
  if (!bags_first || by_member(inside) < target) {
    inside = members_.most_parts(subset, inside);
    told_apart = inside + 1;
  }
  Cost value = by_member(inside);

  if (!problem_.consistent) {
    // Only guesses that would cost less than the target need be looked for.
    const Cost enough = std::min(value, target);
    int known = inside;
    while (known < top && by_outsider(known + 1) >= enough) known++;
    if (problem_.bags && !bags_first && known < top) top = std::min(top, bag_bounds_.start(subset));
    const int outside = known >= top ? known
                        : demands    ? most_legal_parts(subset, *demands, known, top)
                        : shortlist_ ? shortlist_->most_parts(subset, known, top)
                                     : bag_bounds_.most_parts(known, top);
    assert(outside <= size);
    if (by_outsider(outside) < value)
      value = by_outsider(outside), told_apart = outside > known ? outside : 0;
  }
  // With at most one pair left together, the bound is a real strategy's cost.
  return {std::min(value, NEVER), told_apart >= size - 1};
}

// As Kernels::most_parts, among the guesses that meet the demands.
int Lookahead::most_legal_parts(Set subset, const Demands& demands, int known, int enough) {
  const LegalRows legal = legal_tables_->rows_of(subset, demands, known);
  problem_.spend(work::scan_legal(subset.size, legal.width));
  return problem_.table.kernels.most_parts(legal.rows, legal.width, known, enough);
}

// The least count bound of any bag, with overflow, for a subset too large to have an exact one.
Cost Lookahead::by_overflow(Set subset, int turn, Cost target) {
  const int top = std::min(branching_, bag_bounds_.start(subset));
  const Thresholds& thresholds = problem_.thresholds;
  if (thresholds.trusts_bag_bounds) return bag_bounds_.weigh(turn, top, target);
  const int too_few = problem_.prices.too_few_parts(subset.size, turn, top, target);
  const int branching = bag_bounds_.most_parts(too_few, top, thresholds.most_bags_scanned);
  return bag_bounds_.weigh(turn, branching, target);
}

}  // namespace pegwise
