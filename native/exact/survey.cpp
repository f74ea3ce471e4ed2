#include "exact/survey.hpp"

namespace pegwise {
namespace {

constexpr Cost PROMISE_SCALE = 256;
constexpr Cost CANDIDATE_PROMISE = 2 * PROMISE_SCALE;  // Larmouth's 2 ln 2, in bits

// size * log2(size), in integers so that every machine orders the guesses alike.
const std::vector<Cost>& promise_of_size() {
  static const std::vector<Cost> table = [] {
    std::vector<Cost> promises{0};
    for (u64 size = 1; size <= MAX_GUESSES; size++) {
      int whole = 63 - __builtin_clzll(size);
      u64 mantissa = size << (30 - whole), log = whole;
      for (int bit = 0; bit < 12; bit++) {
        mantissa = mantissa * mantissa >> 30;
        log = 2 * log + (mantissa >> 31);
        mantissa >>= mantissa >> 31;
      }
      promises.push_back(Cost(size * log * PROMISE_SCALE >> 12));
    }
    return promises;
  }();
  return table;
}

}  // namespace

Survey::Survey(Problem& problem)
    : problem_(problem),
      table_(problem.table),
      prices_(problem.prices),
      parts_(table_.width),
      overflow_(table_.width),
      penalties_(table_.width),
      places_(table_.width),
      codes_(table_.space.pegs),
      symmetry_(table_.space, table_.feedback) {}

void Survey::start(Set set, int turn, Cost budget) {
  set_ = set, turn_ = turn, budget_ = budget;
  knows_symmetry_ = false;
  passed_over_ = next_outsider_ = NEVER;
  batch_.clear();
  members_.clear();
  rows_.resize(set.size);
  for (int i = 0; i < set.size; i++) rows_[i] = table_.row[set.members[i]];
  const int large = problem_.thresholds.large_from;
  problem_.spend(std::int64_t(table_.width) * table_.scan_cost() *
                 (3 * std::min(set.size, large) + 30));
  is_small_ = set.size < large && !problem_.candidates_only;
  is_small_ ? start_small() : start_large();
}

void Survey::set_branching(int most) {
  branching_ = most;
  floors_.resize(set_.size + 1);
  prices_.fill_floors(floors_, turn_ + 1, most);
}

// Few sets are large, and the order of their guesses matters: size every part of every guess.
void Survey::start_large() {
  find_symmetry();
  if (problem_.candidates_only) {
    for (Id member : set_)
      if (symmetry_.is_least(table_.guesses[member])) batch_.push_back({0, 0, member, true});
  } else {
    const Id* member = set_.begin();
    for (int guess = 0, count = table_.guesses.size(); guess < count; guess++) {
      bool is_candidate = member != set_.end() && *member == guess;
      member += is_candidate;
      if (symmetry_.is_least(table_.guesses[guess]))
        batch_.push_back({0, 0, Id(guess), is_candidate});
    }
  }
  size_parts();
  const int losing = table_.losing();
  int most = 0;
  for (std::size_t i = 0; i < batch_.size(); i++) {
    const u16* sizes = &sizes_[i * losing];
    most = std::max(most, losing - int(std::count(sizes, sizes + losing, 0)));
  }
  set_branching(most);
  rank();
  next_outsider_ = 0;
}

void Survey::size_parts() {
  const int losing = table_.losing();
  sizes_.resize(batch_.size() * losing);
  if (!table_.shared_labels) {
    labels_.resize(set_.size);
    for (std::size_t i = 0; i < batch_.size(); i++) {
      problem_.spend(40 * set_.size + 100 * losing);
      u16 sizes[WIN + 1];
      const int labels = table_.read_column(set_, batch_[i].guess, labels_.data(), sizes);
      std::fill_n(std::copy_n(sizes, labels, &sizes_[i * losing]), losing - labels, 0);
    }
    return;
  }
  u16 block[MAX_SHARED_LABELS * BLOCK];
  for (std::size_t i = 0, end; i < batch_.size(); i = end) {
    const int first = batch_[i].guess / BLOCK * BLOCK;
    for (end = i; end < batch_.size() && batch_[end].guess / BLOCK * BLOCK == first;) end++;
    const bool together = end - i > 4;
    problem_.spend(std::int64_t(end - i) * 2500 + (together ? 8 * BLOCK : 128) * set_.size);
    if (together) table_.kernels.size_parts(rows(), first, block);
    for (; i < end; i++) {
      u16* sizes = &sizes_[i * losing];
      const Id guess = batch_[i].guess;
      if (together) {
        for (int label = 0; label < losing; label++)
          sizes[label] = block[label * BLOCK + guess - first];
      } else {
        u16 counts[LABEL_SLOTS] = {};
        for (const u8* row : rows_) counts[row[guess] % LABEL_SLOTS]++;
        std::copy_n(counts, losing, sizes);
      }
    }
  }
}

// Gives the batch its true size bounds, drops what they rule out, and sorts the rest by promise.
void Survey::rank() {
  const Cost* promise_of = promise_of_size().data();
  const u16* sizes = sizes_.data();
  const int losing = table_.losing();
  std::size_t kept = 0;
  for (Option option : batch_) {
    option.bound = option.is_candidate * prices_[turn_ + 1];
    option.promise = -CANDIDATE_PROMISE * option.is_candidate;
    bool splits = true;
    for (int label = 0; label < losing; label++, sizes++) {
      option.bound += floors_[*sizes];
      option.promise += promise_of[*sizes];
      splits &= *sizes < set_.size;
    }
    if (splits && option.bound < budget_)
      batch_[kept++] = option;
    else if (splits)
      passed_over_ = std::min(passed_over_, option.bound);
  }
  batch_.resize(kept);
  std::sort(batch_.begin(), batch_.end(), [](const Option& a, const Option& b) {
    return a.promise != b.promise ? a.promise < b.promise : a.guess < b.guess;
  });
}

// Most small sets are settled by a few guesses, so bound all with vectors and list them lazily.
void Survey::start_small() {
  const Kernels& kernels = table_.kernels;
  const int size = set_.size, most = kernels.count_parts(rows(), table_.width, parts_.data());
  set_branching(most);
  const Cost per_part = prices_[turn_ + 3] - prices_[turn_ + 2];
  const Cost per_overflow = prices_[turn_ + 4] - prices_[turn_ + 3];
  if (size > most + 2 && per_overflow) {
    int need = 1;
    while (need < most && prices_.by_parts(size, turn_, true, need) >= budget_) need++;
    kernels.count_overflow(rows(), table_.width, parts_.data(), need, most + 1, overflow_.data());
  } else {
    std::fill(overflow_.begin(), overflow_.end(), 0);
  }

  for (Id member : set_) {
    Cost bound = quick_bound(member, true);
    if (bound < budget_)
      members_.push_back({bound, 0, member, true});
    else
      passed_over_ = std::min(passed_over_, bound);
  }
  std::sort(members_.begin(), members_.end(), [](const Option& a, const Option& b) {
    return a.bound != b.bound ? a.bound > b.bound : a.guess > b.guess;
  });

  // A penalty is one byte: count in the smaller price step, unless that cannot reach the budget.
  base_ = prices_.by_parts(size, turn_, false, most);
  const auto [smaller, larger] = std::minmax(per_part, per_overflow);
  unit_ = std::max<Cost>(1, base_ + 255 * smaller >= budget_ ? smaller : larger);
  auto weight = [&](Cost step) { return int(std::min<Cost>(255, step / unit_)); };
  kernels.weigh(parts_.data(), overflow_.data(), table_.width, most, weight(per_part),
                weight(per_overflow), penalties_.data());
  penalty_ = 0;
  next_outsider_ = base_;
}

// A part's first secret takes one more guess, the next `branching` two, and the overflow three.
Cost Survey::quick_bound(Id guess, bool is_candidate) const {
  return prices_.by_parts(set_.size, turn_, is_candidate, parts_[guess]) +
         (prices_[turn_ + 4] - prices_[turn_ + 3]) * overflow_[guess];
}

void Survey::find_symmetry() {
  codes_.symbols.clear();
  for (Id member : set_) codes_.push_back(table_.guesses[member]);
  symmetry_.find(codes_);
  knows_symmetry_ = true;
}

void Survey::add(Id guess, bool is_candidate) {
  const Cost bound = quick_bound(guess, is_candidate);
  if (bound >= budget_) {
    passed_over_ = std::min(passed_over_, bound);
    return;
  }
  if (!knows_symmetry_) find_symmetry();
  if (symmetry_.is_trivial() || symmetry_.is_least(table_.guesses[guess]))
    batch_.push_back({bound, 0, guess, is_candidate});
}

void Survey::add_tier() {
  const bool outsiders_due = next_outsider_ < next_member();
  const Cost level = std::min(next_outsider_, next_member());
  for (; !members_.empty() && next_member() <= level; members_.pop_back())
    add(members_.back().guess, true);
  if (!outsiders_due) return;
  int next;
  const int count =
      table_.kernels.find_value(penalties_.data(), table_.width, penalty_, places_.data(), &next);
  const Id* member = set_.begin();
  for (int i = 0, guesses = table_.guesses.size(); i < count && places_[i] < guesses; i++) {
    const Id guess = places_[i];
    while (member != set_.end() && *member < guess) member++;
    if (parts_[guess] > 1 && (member == set_.end() || *member != guess)) add(guess, false);
  }
  next_outsider_ = penalty_ == 255 ? NEVER : base_ + unit_ * next;
  penalty_ = next;
}

const std::vector<Option>& Survey::next_batch() {
  if (!is_small_) {
    if (std::exchange(next_outsider_, NEVER) == NEVER) batch_.clear();
    return batch_;
  }
  batch_.clear();
  add_tier();
  auto by_bound = [](const Option& a, const Option& b) { return a.bound < b.bound; };
  if (!std::is_sorted(batch_.begin(), batch_.end(), by_bound))
    std::stable_sort(batch_.begin(), batch_.end(), by_bound);
  return batch_;
}

}  // namespace pegwise
