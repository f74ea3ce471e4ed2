#include "exact/lookahead.hpp"

namespace pegwise {
namespace {

constexpr int MAX_SHORT_ROWS = 512;
constexpr int MAX_RELABELLED_BYTES = 80 << 20;

}  // namespace

Lookahead::Lookahead(Problem& problem)
    : problem_(problem),
      table_(problem.table),
      most_rows_(table_.shared_labels
                     ? MAX_SHORT_ROWS
                     : std::min(int(table_.secrets.size()), MAX_RELABELLED_BYTES / table_.width)),
      stride_(spread(table_.shared_labels ? padded(MAX_SHORT_ROWS + table_.width * 2 / 5)
                                          : table_.width + BLOCK * table_.losing())),
      cells_(std::size_t(most_rows_) * stride_),
      own_parts_(table_.width),
      place_in_set_(table_.width),
      guesses_(table_.width) {}

void Lookahead::start(Set set, int branching, const u8* parts) {
  set_ = set, branching_ = branching, parts_ = parts;
  questions_ = width_ = 0;
  lowest_listed_ = branching + 1;
  has_shortlist_ = is_full_ = false;
}

Bound Lookahead::bound(Set subset, int turn, Cost target) {
  if (set_.size <= most_rows_ && ++questions_ == problem_.thresholds.shortlist_after)
    start_shortlist();
  const Prices& prices = problem_.prices;
  const int size = subset.size, top = std::min(size, branching_);
  const int inside = most_by_a_member(subset, std::min(size - 1, top));
  Cost value = prices.by_parts(size, turn, true, inside);
  int told_apart = inside + 1;
  if (!problem_.candidates_only) {
    // Only guesses that would cost less than the target need be looked for.
    auto by_outsider = [&](int parts) { return prices.by_parts(size, turn, false, parts); };
    const Cost enough = std::min(value, target);
    int known = inside;
    while (known < top && by_outsider(known + 1) >= enough) known++;
    const int outside = known < top ? most_by_any_guess(subset, known, top) : known;
    if (by_outsider(outside) < value)
      value = by_outsider(outside), told_apart = outside > known ? outside : 0;
  }
  // With at most one pair left together, the bound is a real strategy's cost.
  return {std::min(value, NEVER), told_apart >= size - 1};
}

Rows Lookahead::full_rows(Set subset) {
  rows_.resize(subset.size);
  for (int i = 0; i < subset.size; i++) rows_[i] = table_.row[subset.members[i]];
  return table_.rows(rows_.data(), subset.size);
}

Rows Lookahead::short_rows(Set subset) {
  rows_.resize(subset.size);
  const u8* table = cells_.data();
  for (int i = 0; i < subset.size; i++)
    rows_[i] = table + place_in_set_[subset.members[i]] * stride_;
  return table_.rows(rows_.data(), subset.size);
}

int Lookahead::most_by_a_member(Set subset, int enough) {
  int most = 0;
  if (!table_.shared_labels) {
    int seen_by[WIN + 1];
    std::fill_n(seen_by, table_.losing(), -1);
    for (int i = 0; i < subset.size && most < enough; i++) {
      const u8* column = table_.column(subset.members[i]);
      int parts = 0;
      seen_by[WIN] = i;
      for (Id secret : subset)
        parts += std::exchange(seen_by[column[table_.place_of(secret)]], i) != i;
      most = std::max(most, parts);
    }
    return most;
  }
  if (width_) {
    u8 parts[MAX_SHORT_ROWS];
    table_.kernels.count_parts(short_rows(subset), padded(set_.size), parts);
    for (Id member : subset) most = std::max<int>(most, parts[place_in_set_[member]]);
    return most;
  }
  for (int i = 0; i < subset.size && most < enough; i++) {
    const u8* labels = table_.row[subset.members[i]];
    u64 seen = 0;
    for (Id secret : subset) seen |= u64{1} << labels[secret] % LABEL_SLOTS;
    most = std::max(most, __builtin_popcountll(seen) - 1);
  }
  return most;
}

int Lookahead::most_by_any_guess(Set subset, int known, int enough) {
  const bool is_listed = has_shortlist_ && shortlist_down_to(known + 1);
  problem_.spend(std::int64_t(subset.size) * table_.scan_cost() *
                 (is_listed ? width_down_to_[known + 1] : table_.width));
  if (is_listed)
    return table_.kernels.most_parts(short_rows(subset), width_down_to_[known + 1], known, enough);
  return table_.kernels.most_parts(full_rows(subset), table_.width, known, enough);
}

void Lookahead::start_shortlist() {
  for (int i = 0; i < set_.size; i++) place_in_set_[set_.members[i]] = u16(i);
  has_shortlist_ = true;
  if (table_.shared_labels) append(set_.members, set_.size);
  if (parts_ || problem_.candidates_only) return;
  table_.kernels.count_parts(full_rows(set_), table_.width, own_parts_.data());
  parts_ = own_parts_.data();
}

bool Lookahead::shortlist_down_to(int parts) {
  while (lowest_listed_ > parts && !is_full_) {
    int next, count = table_.kernels.find_value(parts_, table_.width, lowest_listed_ - 1,
                                                guesses_.data(), &next);
    while (count && guesses_[count - 1] >= table_.guesses.size()) count--;
    is_full_ = width_ + padded(count) > stride_;
    if (is_full_) break;
    if (count)
      table_.shared_labels ? append(guesses_.data(), count) : relabel(guesses_.data(), count);
    width_down_to_[--lowest_listed_] = width_;
  }
  return lowest_listed_ <= parts;
}

void Lookahead::append(const Id* guesses, int count) {
  const Planes planes = table_.lay_out(guesses, count, planes_);
  for (int i = 0; i < set_.size; i++)
    table_.score_row(planes, padded(count), set_.members[i], cells_.data() + i * stride_ + width_);
  width_ += padded(count);
}

// Labels by their sizes in this set are fewer, and more often low, than those of the whole game.
void Lookahead::relabel(const Id* guesses, int count) {
  const int size = set_.size;
  problem_.spend(std::int64_t(count) * (100 * size + 15000));
  planes_.resize(std::size_t(BLOCK) * size);
  for (int first = 0; first < count; first += BLOCK, width_ += BLOCK) {
    const int columns = std::min(BLOCK, count - first);
    for (int i = 0; i < columns; i++) {
      u16 sizes[WIN + 1];
      u8 *column = &planes_[i * size], label_of[WIN + 1];
      label_by_size(sizes, table_.read_column(set_, guesses[first + i], column, sizes), label_of);
      label_of[WIN] = WIN;
      for (int row = 0; row < size; row++) column[row] = label_of[column[row]];
    }
    turn_block(planes_.data(), columns, size, cells_.data() + width_, stride_);
  }
}

}  // namespace pegwise
