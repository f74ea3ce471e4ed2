#include "exact/survey.hpp"

namespace pegwise {

constexpr Cost PROMISE_SCALE = 256;
constexpr Cost CANDIDATE_PROMISE = 2 * PROMISE_SCALE;  // Larmouth's 2 ln 2, in bits

// size * log2(size) for each size, in integers so that every machine orders the guesses alike.
static const std::vector<Cost>& promise_of_size() {
  constexpr int POINT = 30, LOG_BITS = 12;  // the binary places of the mantissa and the logarithm
  static const std::vector<Cost> table = [] {
    std::vector<Cost> promises{0};
    for (u64 size = 1; size <= MAX_GUESSES; size++) {
      int whole = 63 - __builtin_clzll(size);
      u64 mantissa = size << (POINT - whole), log = whole;
      for (int bit = 0; bit < LOG_BITS; bit++) {
        mantissa = mantissa * mantissa >> POINT;
        log = 2 * log + (mantissa >> (POINT + 1));
        mantissa >>= mantissa >> (POINT + 1);
      }
      promises.push_back(Cost(size * log * PROMISE_SCALE >> LOG_BITS));
    }
    return promises;
  }();
  return table;
}

Survey::Survey(Problem& problem, LegalTables* legal_tables)
    : problem_(problem),
      table_(problem.table),
      prices_(problem.prices),
      legal_tables_(legal_tables),
      bag_bounds_(problem),
      rooms_(problem),
      sizes_(problem),
      is_member_(table_.width),
      parts_(table_.bags ? padded(table_.bags->guess_at.size()) + STRIP : table_.width),
      overflow_(parts_.size()),
      penalties_(parts_.size()),
      places_(parts_.size()),
      codes_(table_.space.pegs),
      symmetry_(table_.space, table_.feedback) {}

void Survey::start(const SearchNode& node, Cost budget, Listing listing) {
  const Set set = node.set;
  assert(set.size > 0 && set.ascends() && node.turn >= 0 && !node.demands == !legal_tables_);
  set_ = set, turn_ = node.turn, demands_ = node.demands;
  budget_ = budget, is_plain_ = listing == Listing::plain;
  if (demands_) list_legal();
  width_ = demands_ ? padded(int(legal_.size())) : table_.width;
  knows_symmetry_ = false;
  passed_over_ = next_outsider_ = NEVER;
  batch_.clear();
  members_.clear();
  for (Id member : marked_) is_member_[member] = false;
  marked_.assign(set.begin(), set.end());
  for (Id member : set) is_member_[member] = true;
  const Thresholds& thresholds = problem_.thresholds;
  const int large = is_plain_ ? thresholds.by_promise_from() : thresholds.large_from;
  problem_.spend(table_.bags ? work::survey_with_bags(set.size)
                             : work::survey_with_table(std::min(set.size, large),
                                                       width_ * table_.scan_cost()));
  is_small_ = set.size < large && !problem_.consistent;
  is_small_ ? start_small() : start_large();
}

// Notes which guesses meet the demands, and where each stands among them.
void Survey::list_legal() {
  legal_ = legal_tables_->guesses(*demands_);
  legal_place_.resize(table_.width);
  for (std::size_t place = 0; place < legal_.size(); place++)
    legal_place_[legal_[place]] = u16(place);
}

// Whether a guess's bound is below the budget. If not, the guess counts as passed over.
inline bool Survey::admit(Cost bound) {
  if (bound >= budget_) passed_over_ = std::min(passed_over_, bound);
  return bound < budget_;
}

// Notes that no guess has more losing parts than this, and works out the floors that follow.
void Survey::set_branching(int most) {
  assert(0 <= most && most <= table_.losing());
  branching_ = most;
  floors_.resize(set_.size + 1);
  prices_.fill_floors(floors_, turn_ + 1, most);
}

// Makes the one batch of a large set. Few sets are large, and the order of their guesses matters,
// so every part is sized, of each guess that might cost less than the budget.
void Survey::start_large() {
  const bool by_bags = problem_.bags && budget_ < NEVER &&
                       (set_.size < problem_.thresholds.look_ahead_below || budget_ == 0);
  if (by_bags && !choose_bags()) return;
  // Counting parts is far quicker than sizing them, but symmetry would spare most guesses both.
  const bool by_counts =
      table_.space.listed && !table_.shared_labels && !problem_.consistent && budget_ < NEVER;
  if (by_counts) count_in_table();
  find_symmetry();
  guesses_.clear();
  auto consider = [&](Id guess) {
    if (symmetry_.is_trivial() || symmetry_.is_least(table_.guesses[guess]))
      guesses_.push_back(guess);
  };
  if (problem_.consistent) {
    for (Id member : set_) consider(member);
  } else {
    problem_.spend(work::list_guesses(width_));
    const int count = demands_ ? int(legal_.size()) : table_.guesses.size();
    for (int place = 0; place < count; place++) {
      const Id guess = demands_ ? legal_[place] : Id(place);
      if (by_bags && !bag_bounds_.is_chosen(guess)) continue;
      if (!by_counts || admit(count_bound_.of(is_member_[guess], parts_[place], overflow_[place])))
        consider(guess);
    }
  }
  sizes_.count(set_, guesses_);
  if (!by_bags && !by_counts) set_branching(sizes_.most_parts());
  rank();
  next_outsider_ = 0;
}

// Makes a batch of the guesses that their size bounds do not rule out, and sorts it by promise.
void Survey::rank() {
  const Cost* promise_of = promise_of_size().data();
  for (std::size_t i = 0; i < guesses_.size(); i++) {
    const int losing = table_.labels_of(guesses_[i]);
    const u16* sizes = sizes_[i];
    const bool wins = is_member_[guesses_[i]];
    Option option{wins * prices_[turn_ + 1], -CANDIDATE_PROMISE * wins, guesses_[i]};
    bool splits = true;
    for (int label = 0; label < losing; label++, sizes++) {
      option.bound += floors_[*sizes];
      option.promise += promise_of[*sizes];
      splits &= *sizes < set_.size;
    }
    if (splits && admit(option.bound)) batch_.push_back(option);
  }
  std::sort(batch_.begin(), batch_.end(), [](const Option& a, const Option& b) {
    return a.promise != b.promise ? a.promise < b.promise : a.guess < b.guess;
  });
}

// Sets the branching, and returns whether any bag might cost less than the budget.
bool Survey::choose_bags() {
  const int top = std::min(table_.losing(), bag_bounds_.start(set_));
  const int too_few = prices_.too_few_parts(set_.size, turn_, top, budget_);
  const Thresholds& thresholds = problem_.thresholds;
  const bool top_will_do = thresholds.trusts_bag_bounds && is_small_ && !is_plain_ && budget_ &&
                           set_.size >= thresholds.rooms_from;
  set_branching(top_will_do ? top : bag_bounds_.most_parts(budget_ ? too_few : 0, top));
  passed_over_ = bag_bounds_.weigh(turn_, branching_, budget_);
  if (passed_over_ >= budget_) return false;
  passed_over_ = bag_bounds_.choose(budget_);
  return true;
}

// Counts the overflow of the guesses from place `first` on, where it could matter.
void Survey::count_overflow(Rows rows, int first, int width) {
  if (set_.size > branching_ + 2 && count_bound_.minds_overflow()) {
    const int need = 1 + prices_.too_few_parts(set_.size, turn_, branching_ - 1, budget_);
    table_.kernels.count_overflow(rows, width, &parts_[first], need, count_bound_.room(),
                                  &overflow_[first]);
  } else {
    std::fill_n(&overflow_[first], width, 0);
  }
}

// Counts the parts and the overflow of the guesses in the chosen bags.
void Survey::count_in_bags() {
  const std::vector<int>& spans = bag_bounds_.spans();
  count_bound_ = CountBound(prices_, set_.size, turn_, branching_, budget_);
  width_ = int(spans.size()) * SPAN;
  if (!is_plain_ && count_bound_.minds_overflow() && set_.size >= problem_.thresholds.rooms_from &&
      set_.size <= MAX_IN_RUNS)
    return count_by_rooms();
  BagScanner& scanner = bag_bounds_.scanner();
  problem_.spend(work::count_in_spans(set_.size, width_));
  for (int first = 0, width; first < width_; first += width) {
    width = std::min(width_ - first, scanner.most_spans() * SPAN);
    const Rows rows = scanner.score(&spans[first / SPAN], width / SPAN);
    table_.kernels.count_parts(rows, width, &parts_[first]);
    count_overflow(rows, first, width);
  }
}

// The same, with each part's own room. A guess that is left out keeps no parts, and so never comes
// up: its bag was not chosen, or another bag has its like.
void Survey::count_by_rooms() {
  const Bags& bags = *problem_.bags;
  rooms_.start(set_, turn_, count_bound_, budget_);
  if (width_ >= problem_.thresholds.twins_from * SPAN) find_symmetry();
  std::fill_n(parts_.begin(), width_, 0);
  std::fill_n(overflow_.begin(), width_, MAX_BYTE);
  bag_bounds_.for_each_chosen([&](int bag, int place) {
    const u8* symbols = table_.guesses[bags.guess_at[bags.starts[bag]]];
    if (!knows_symmetry_ || symmetry_.may_be_least_in_some_order(symbols))
      rooms_.count(bag, &parts_[place], &overflow_[place]);
  });
}

// Counts the parts and the overflow of every legal guess, and sets the branching.
void Survey::count_in_table() {
  const Rows rows =
      demands_ ? legal_tables_->rows_of(set_, *demands_).rows : table_.rows_of(set_, rows_);
  set_branching(table_.kernels.count_parts(rows, width_, parts_.data()));
  count_bound_ = CountBound(prices_, set_.size, turn_, branching_, budget_);
  count_overflow(rows, 0, width_);
}

// Where a member stands among the guesses that were counted.
inline int Survey::place_of(Id member) const {
  if (problem_.bags) return bag_bounds_.place_of(member);
  return demands_ ? legal_place_[member] : member;
}

// The guess that stands there, or for padding, a number past every guess.
inline int Survey::guess_at(int place) const {
  if (problem_.bags) {
    const int column = bag_bounds_.spans()[place / SPAN] + place % SPAN;
    return problem_.bags->is_copy(column) ? MAX_GUESSES : problem_.bags->guess_at[column];
  }
  return !demands_ ? place : place < int(legal_.size()) ? legal_[place] : MAX_GUESSES;
}

// Bounds the guesses of a small set with vectors. A few of them settle most such sets, so they are
// listed only as they are needed.
void Survey::start_small() {
  if (problem_.bags && !choose_bags()) return;
  problem_.bags ? count_in_bags() : count_in_table();
  for (Id member : set_) {
    if (problem_.bags && !bag_bounds_.is_chosen(member)) continue;
    const int place = place_of(member);
    const Cost bound = count_bound_.of(true, parts_[place], overflow_[place]);
    if (admit(bound)) members_.push_back({bound, 0, member});
  }
  std::sort(members_.begin(), members_.end(), [](const Option& a, const Option& b) {
    return a.bound != b.bound ? a.bound > b.bound : a.guess > b.guess;
  });

  count_bound_.weigh(table_.kernels, parts_.data(), overflow_.data(), width_, penalties_.data());
  penalty_ = 0;
  next_outsider_ = count_bound_.of_penalty(0);
}

void Survey::find_symmetry() {
  problem_.spend(work::find_symmetry(set_.size));
  codes_.symbols.clear();
  for (Id member : set_) codes_.push_back(table_.guesses[member]);
  symmetry_.find(codes_, demands_);
  knows_symmetry_ = true;
}

// Puts the option in the batch, unless its bound or a symmetry rules it out.
void Survey::add(Option option) {
  if (!admit(option.bound)) return;
  problem_.spend(work::ADD_OPTION);
  if (!knows_symmetry_) find_symmetry();
  if (symmetry_.is_trivial() || symmetry_.is_least(table_.guesses[option.guess]))
    batch_.push_back(option);
}

// Adds the members that are due, and then the next tier of outsiders if no member comes before it.
void Survey::add_tier() {
  const bool outsiders_due = next_outsider_ < next_member();
  const Cost level = std::min(next_outsider_, next_member());
  for (; !members_.empty() && next_member() <= level; members_.pop_back()) add(members_.back());
  if (!outsiders_due) return;
  const std::size_t members = batch_.size();
  int next;
  const int count =
      table_.kernels.find_value(penalties_.data(), width_, penalty_, places_.data(), &next);
  for (int i = 0, guesses = table_.guesses.size(); i < count; i++) {
    const int place = places_[i], guess = guess_at(place);
    if (guess < guesses && parts_[place] > 1 && !is_member_[guess])
      add({count_bound_.of(false, parts_[place], overflow_[place]), 0, Id(guess)});
  }
  if (is_plain_)
    std::sort(batch_.begin() + members, batch_.end(),
              [](const Option& a, const Option& b) { return a.guess < b.guess; });
  next_outsider_ = penalty_ == MAX_BYTE ? NEVER : count_bound_.of_penalty(next);
  penalty_ = next;
}

const std::vector<Option>& Survey::next_batch() {
  assert(rest() < budget_);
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
