#include "exact/search.hpp"

#include <chrono>

namespace pegwise {

// For sorting the parts of a guess, a label stands in the low byte of a number.
constexpr int LABEL_BITS = 8;
constexpr int NODES_PER_CLOCK = 256;    // between two looks at the deadline
constexpr double SHARE_TO_BEGIN = 0.2;  // of the seconds, within which another guess is begun

// Thrown out of the search when its deadline has passed.
struct PastDeadline {};

static double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The set's key in the memo, as SetKeys::of. Unless prices are linear, it holds the turn too.
Key Search::key_of(Set set, int turn, u8* standard) const {
  Key key = table_.keys.of(set, standard);
  if (!prices_.is_linear()) key += {stir(turn), stir(~u64(turn))};
  return key;
}

// The key of a part in hard mode, which holds its demands too, relabelled as its set is.
Key Search::key_with_demands(const Part& part, int turn) const {
  const int pegs = table_.space.pegs;
  u8 standard[MAX_ROW_PEGS + MAX_SYMBOLS], source[MAX_ROW_PEGS];
  Key key = key_of(part.set, turn, standard);
  Demands demands = *part.demands;
  if (table_.keys.relabelling_size()) {
    for (int peg = 0; peg < pegs; peg++) source[standard[peg]] = u8(peg);
    demands = demands.relabelled(source, standard + pegs, pegs);
  }
  key += {demands.hash(pegs, 0), demands.hash(pegs, GOLDEN_STEP)};
  return key;
}

void Search::give_key(Part& part, int turn) const {
  part.key = part.demands ? key_with_demands(part, turn) : key_of(part.set, turn);
  part.has_key = true;
  problem_.memo.prefetch(part.key);
}

// Raises the part's bound to what the memo knows, and returns whether it knew anything.
bool Search::recall(Part& part, int turn) const {
  assert(part.has_key);
  std::optional<Bound> known = problem_.memo.recall(part.key);
  if (!known) return false;
  known->value += prices_.sunk_cost(part.set.size, turn);
  assert(!known->exact || known->value >= part.bound.value);
  if (known->value >= part.bound.value) part.bound = *known;
  return true;
}

// Does `recall` for each part that is large enough, and returns by how much their bounds rose.
Cost Search::recall_each(Part* first, Part* last, int turn) const {
  for (Part* part = first; part < last; part++)
    if (part->set.size >= thresholds_.recall_from && !part->bound.exact) give_key(*part, turn);
  Cost rise = 0;
  for (Part* part = first; part < last; part++) {
    const Cost before = part->bound.value;
    if (part->has_key) recall(*part, turn);
    rise += part->bound.value - before;
  }
  return rise;
}

// Puts the part's bound in the memo, and offers it to the journal if it took any effort.
void Search::keep(const Part& part, int turn, u64 effort) {
  assert(part.has_key);
  const auto [value, exact] = part.bound;
  const Cost own = value - prices_.sunk_cost(part.set.size, turn);
  problem_.memo.keep(part.key, part.set.size, {own, exact});
  if (effort)
    problem_.journal.add(
        {part.key, own, u32(std::min(effort, Journal::MAX_EFFORT)), u16(part.set.size), exact});
}

Search::Frame& Search::frame_at(int turn) {
  while (int(frames_.size()) <= turn) frames_.emplace_back(problem_, legal_tables_.get());
  return frames_[turn];
}

// Returns this turn's frame, made ready for the set. Those of earlier turns are left as they are.
Search::Frame& Search::open(const SearchNode& node, Cost budget, Listing listing) {
  const Set set = node.set;
  Frame& frame = frame_at(node.turn);
  frame.held.clear();
  if (node.demands) frame.demands = *node.demands;
  frame.survey.start(node, budget, listing);
  frame.lookahead.start(set, frame.survey.branching(), frame.survey.parts());
  if (table_.shared_labels)
    frame.planes = table_.lay_out(set.members, set.size, frame.plane_storage);
  frame.labels.resize(padded(set.size) + STRIP);
  frame.members.resize(set.size);
  return frame;
}

// Sets the frame's labels and the size of each part. Returns how many labels there are, and the
// size bound: the win, if any, and a perfect tree for each part. `turn` counts this guess too.
std::pair<int, Cost> Search::cut(Frame& frame, Set set, int turn, Id guess, u16* sizes) const {
  u8* labels = frame.labels.data();
  const int width = padded(set.size);
  if (table_.shared_labels) table_.score_row(frame.planes, width, guess, labels);
  std::fill_n(labels + set.size, STRIP, WIN);
  int losing = table_.losing(), wins = set.size;
  if (table_.shared_labels)
    table_.kernels.count_labels(labels, width, losing, sizes);
  else
    losing = table_.read_column(set, guess, labels, sizes);
  Cost total = 0;
  for (int label = 0; label < losing; label++)
    total += frame.survey.floor(sizes[label]), wins -= sizes[label];
  assert(wins == set.has(guess));
  return {losing, total + wins * prices_[turn]};
}

// The least cost of opening with the guess if that is below the budget, else a bound at or above
// the budget. The frame must be open on the set.
//
// `total` is always the win, if any, plus the parts' bounds. Each stage is dearer than the last,
// and the first that lifts the total to the budget ends it. Stage 1, the count bound, is the
// survey's.
Cost Search::attempt(Frame& frame, Set set, int turn, Id guess, Cost budget) {
  assert(&frame == &frames_[turn] && budget <= NEVER);
  problem_.spend(table_.bags ? work::attempt_with_bags(set.size)
                             : work::attempt_with_table(set.size));
  if (nodes++ % NODES_PER_CLOCK == 0 && deadline_ < FOR_EVER && seconds_now() >= deadline_)
    throw PastDeadline{};
  turn++;

  // Stage 2. Size: each part costs at least a perfect tree.
  u16 sizes[WIN + 1];
  auto [losing, total] = cut(frame, set, turn, guess, sizes);
  if (total >= budget) return total;

  // Parts are listed as they are needed: most guesses fail on the first few.
  const auto urgency = urgency_in(frame, set);
  u32 order[MAX_LABELS];
  int count = 0;
  for (int label = 0; label < losing; label++) {
    order[count] = u32(urgency(sizes[label])) << LABEL_BITS | label;
    count += sizes[label] > TRIVIAL_SIZE;
  }
  Part *const first = frame.parts, *const last = first + count;
  Id* members = frame.members.data();
  for (Part* part = first; part < last; part++) {
    u32* const unlisted = order + (part - first);
    u32* const next = std::max_element(unlisted, order + count);
    const int label = *next % (1 << LABEL_BITS), size = sizes[label];
    *next = *unlisted;
    *part = list_part(frame, set, label, size, members);
    const Cost floor = part->bound.value;
    if (frame.demands)
      part->demands = &(frame.part_demands[part - first] = frame.demands->after(
                            table_.guesses[guess], table_.guesses[*members], table_.space.pegs));
    members += size;

    // Stage 3. Memo: what is already proved of the part.
    if (size >= thresholds_.recall_from && !thresholds_.recalls_last) give_key(*part, turn);
    const bool is_recalled = part->has_key && recall(*part, turn);

    // Stage 4. Look ahead: the count bound of the part's own best guess.
    if (!is_recalled && size < thresholds_.look_ahead_below) {
      const Bound bound =
          frame.lookahead.bound(part->set, turn, floor + budget - total, part->demands);
      assert(!bound.exact || bound.value >= floor);
      if (bound.value >= floor) part->bound = bound;
      if (part->has_key) keep(*part, turn, 0);
    }
    assert(part->bound.value >= floor);
    if ((total += part->bound.value - floor) >= budget) return total;
  }

  // Stage 3 comes here where a key is as dear as a look-ahead, and ends fewer attempts.
  if (thresholds_.recalls_last && (total += recall_each(first, last, turn)) >= budget) return total;

  // Stage 5. Recursion: search the parts.
  if (problem_.bags || legal_tables_) sort_by_size(first, last);
  return share_out(first, last, set.size, turn, total, budget);
}

// Puts the largest part first, and equal ones in the order in which they were listed.
void Search::sort_by_size(Part* first, Part* last) {
  std::sort(first, last, [](const Part& a, const Part& b) {
    return a.set.size != b.set.size ? a.set.size > b.set.size : a.set.members < b.set.members;
  });
}

// Raises the parts' bounds until the total reaches the budget or all are exact, and returns it.
// Small raises are cheap to prove, so each part first pays only a share of the gap.
// The parts are those of a set of so many secrets, and come the largest first.
Cost Search::share_out(Part* first, Part* last, int secrets, int turn, Cost total, Cost budget) {
  assert(total < budget && budget <= NEVER);
  assert(std::is_sorted(first, last, [](auto& a, auto& b) { return a.set.size > b.set.size; }));
  if (secrets >= thresholds_.smallest_first_from && budget < NEVER) std::reverse(first, last);
  for (int round = 0; total < budget; round++) {
    Cost open = 0;
    for (Part* part = first; part < last; part++)
      if (!part->bound.exact) open += shares_.weight(part->set.size);
    if (!open) break;
    for (Part* part = first; part < last && total < budget; part++) {
      if (part->bound.exact) continue;
      const Cost before = part->bound.value, gap = budget - total;
      const Cost weight = shares_.weight(part->set.size);
      const Cost target = budget >= NEVER ? NEVER
                          : round >= thresholds_.sharing_rounds
                              ? before + gap
                              : shares_.target(before, gap, weight, open, round == 0);
      open -= weight;
      assert(target > before || (target == before && round == 0));
      if (target > before) raise(*part, turn, target);
      assert(part->bound.value >= before && (part->bound.exact || part->bound.value >= target));
      total += part->bound.value - before;
    }
  }
  return total;
}

// Makes the part's bound exact, or at least the target: from the memo if it can, else by searching.
void Search::raise(Part& part, int turn, Cost target) {
  if (!part.has_key) give_key(part, turn);
  recall(part, turn);
  if (part.bound.exact || part.bound.value >= target) return;
  const u64 before = nodes;
  explore(part, turn, target, Listing::quick);
  keep(part, turn, 1 + nodes - before);
}

// The recursion, which comes back here through `attempt`, `share_out` and `raise`, one turn later.
//
// The part's bound must be true, not exact, and below the target. Afterwards it is the least cost
// if that is below the target, and the first guess to achieve it is returned. Otherwise it is a
// lower bound at or above the target, and the result means nothing.
Id Search::explore(Part& part, int turn, Cost target, Listing listing) {
  assert(part.set.size > TRIVIAL_SIZE && !part.bound.exact && part.bound.value < target);
  Frame& frame = open({part.set, turn, part.demands}, target, listing);
  Survey& survey = frame.survey;
  Cost best = target;  // the cost to beat
  Cost least = NEVER;  // of the results so far
  Id best_guess = 0;
  while (survey.rest() < best && best > part.bound.value)
    for (const Option& option : survey.next_batch()) {
      // Stage 1. Count: the survey has bounded the guess without listing its parts.
      const Cost cost =
          option.bound < best ? attempt(frame, part.set, turn, option.guess, best) : option.bound;
      assert(cost >= best || (cost >= option.bound && cost >= part.bound.value));
      least = std::min(least, cost);
      if (cost < best) best = cost, best_guess = option.guess;
      if (best <= part.bound.value) break;
    }
  part.bound = {best < target ? best : std::min(least, survey.rest()), best < target};
  assert(part.bound.exact || part.bound.value >= std::min(target, NEVER));
  return best_guess;
}

Cost Search::solve(const SearchNode& node, Cost budget) {
  const auto [set, turn, demands] = node;
  assert(set.size > 0 && set.ascends() && turn >= 0 && budget <= NEVER);
  Part part{
      set, {prices_.floor(set.size, turn, table_.losing()), set.size <= TRIVIAL_SIZE}, demands};
  if (!part.bound.exact) raise(part, turn, budget);
  return part.bound.value;
}

// What the job returns, or nothing if it takes over so many seconds.
template <class Job>
std::optional<Cost> Search::within(double seconds, Job job) {
  deadline_ = seconds_now() + seconds;
  std::optional<Cost> cost;
  try {
    cost = job();
  } catch (const PastDeadline&) {
  }
  deadline_ = FOR_EVER;
  return cost;
}

std::optional<Cost> Search::solve_within(const SearchNode& node, Cost budget, double seconds) {
  return within(seconds, [&] { return solve(node, budget); });
}

Cost Search::first_bound(const SearchNode& node) {
  const Set set = node.set;
  const Cost floor = prices_.floor(set.size, node.turn, table_.losing());
  if (!problem_.bags || set.size <= TRIVIAL_SIZE || set.size >= thresholds_.look_ahead_below)
    return floor;
  Lookahead& lookahead = frame_at(0).lookahead;
  frame_at(0).held.clear();
  lookahead.start(set, table_.losing(), nullptr);
  return std::max(floor, lookahead.bound(set, node.turn, NEVER).value);
}

std::vector<Option> Search::options(const SearchNode& node) {
  Survey& survey = open(node, NEVER, Listing::plain).survey;
  std::vector<Option> options;
  while (survey.rest() < NEVER)
    for (const Option& option : survey.next_batch()) options.push_back(option);
  return options;
}

Attempts Search::attempt_each(const SearchNode& node, const std::vector<Id>& guesses, Cost budget,
                              double seconds) {
  const Set set = node.set;
  Frame& frame = frame_at(node.turn);
  // The pieces of one position come in a row, and opening a large set is dear.
  if (!std::equal(set.begin(), set.end(), frame.held.begin(), frame.held.end()) ||
      (node.demands && !(frame.demands == *node.demands))) {
    std::vector<Id> held(set.begin(), set.end());
    open({set_of(held), node.turn, node.demands}, 0, Listing::quick).held = std::move(held);
  }
  Attempts attempts;
  const double last_start = seconds_now() + SHARE_TO_BEGIN * seconds;
  for (Id guess : guesses) {
    const auto cost =
        within(seconds, [&] { return attempt(frame, set, node.turn, guess, budget); });
    if ((attempts.gave_up = !cost)) break;
    attempts.costs.push_back(std::min(NEVER, *cost));
    budget = std::min(budget, *cost);
    if (seconds_now() >= last_start) break;
  }
  return attempts;
}

Id Search::best_guess(const SearchNode& node) {
  if (node.set.size <= TRIVIAL_SIZE) return node.set.members[0];
  Part part{node.set, {solve(node, NEVER), false}, node.demands};
  assert(part.bound.value < NEVER);
  const Id guess = explore(part, node.turn, part.bound.value + 1, Listing::plain);
  assert(part.bound.exact);
  return guess;
}

std::vector<u8> Search::build(const SearchNode& node, ReplyNumber reply) {
  PackedTree tree(table_.feedback, table_.space.pegs);
  append_tree(node, reply, tree);
  return tree.bytes;
}

void Search::append_tree(const SearchNode& node, ReplyNumber reply, PackedTree& tree) {
  const Id guess = best_guess(node);
  const Codes& codes = table_.guesses;
  tree.add(node.turn, reply, codes[guess]);
  for (const auto& [own, part] : table_.split(node.set, guess)) {
    MaybeDemands demands;
    if (node.demands) demands = node.demands->after(codes[guess], codes[part[0]], codes.pegs);
    append_tree({set_of(part), node.turn + 1, or_null(demands)}, own, tree);
  }
}

}  // namespace pegwise
