#include "exact/search.hpp"

#include <cmath>

namespace pegwise {

// For sorting the parts of a guess, a label stands in the low byte of a number.
constexpr int LABEL_BITS = 8;
constexpr int WEIGHT_SCALE = 4;  // so that the weights of small parts still differ as integers

static Cost divide_up(Cost a, Cost b) { return (a + b - 1) / b; }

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

// Returns this turn's frame, made ready for the set. Those of earlier turns are left as they are.
Search::Frame& Search::open(const SearchNode& node, Cost budget, bool breaks_ties) {
  const Set set = node.set;
  while (int(frames_.size()) <= node.turn) frames_.emplace_back(problem_, legal_tables_.get());
  Frame& frame = frames_[node.turn];
  frame.held.clear();
  if (node.demands) frame.demands = *node.demands;
  frame.survey.start(node, budget, breaks_ties);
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
  nodes++;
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
    if (size >= thresholds_.recall_from) give_key(*part, turn);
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

  // Stage 5. Recursion: search the parts.
  if (is_by_room(set) || is_by_rising_size(set)) sort_by_size(first, last);
  return share_out(first, last, set.size, turn, total, budget);
}

// Puts the largest part first, and equal ones in the order in which they were listed.
void Search::sort_by_size(Part* first, Part* last) {
  std::sort(first, last, [](const Part& a, const Part& b) {
    return a.set.size != b.set.size ? a.set.size > b.set.size : a.set.members < b.set.members;
  });
}

// The part's share of a gap, relative to the others: its size, or none once it is exact. With bags
// it is the size to the power 3/4, as a large part's bound already has most of what comes cheaply.
Cost Search::weight_of(const Part& part) const {
  const int size = part.bound.exact ? 0 : part.set.size;
  const bool is_flatter = problem_.bags && prices_.steepest_rise() == 1;
  return is_flatter ? Cost(WEIGHT_SCALE * std::sqrt(size * std::sqrt(size))) : size;
}

// Raises the parts' bounds until the total reaches the budget or all are exact, and returns it.
// Small raises are cheap to prove, so each part first pays a share of the gap that grows with its
// size. The parts are those of a set of so many secrets, and come the largest first.
Cost Search::share_out(Part* first, Part* last, int secrets, int turn, Cost total, Cost budget) {
  assert(total < budget && budget <= NEVER);
  assert(std::is_sorted(first, last, [](auto& a, auto& b) { return a.set.size > b.set.size; }));
  if (secrets >= thresholds_.smallest_first_from && budget < NEVER) std::reverse(first, last);
  const Cost step = prices_.steepest_rise();
  for (int round = 0; total < budget; round++) {
    Cost open = 0;
    for (Part* part = first; part < last; part++) open += weight_of(*part);
    if (!open) break;
    for (Part* part = first; part < last && total < budget; part++) {
      if (part->bound.exact) continue;
      const Cost before = part->bound.value, gap = budget - total;
      const Cost weight = weight_of(*part);
      Cost target;
      if (budget >= NEVER)
        target = NEVER;
      else if (round >= thresholds_.sharing_rounds || weight == open)
        target = before + gap;
      // Half a steep step is as hard to prove as a whole one.
      else if (step > 1 && gap > step / 2)
        target = (before / step + divide_up((gap + step / 2) / step * weight, open)) * step;
      else
        target = before + divide_up(gap * weight, open);
      assert(target > before);
      raise(*part, turn, target);
      assert(part->bound.value >= before && (part->bound.exact || part->bound.value >= target));
      total += part->bound.value - before;
      open -= weight;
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
  explore(part, turn, target, false);
  keep(part, turn, 1 + nodes - before);
}

// The recursion, which comes back here through `attempt`, `share_out` and `raise`, one turn later.
//
// The part's bound must be true, not exact, and below the target. Afterwards it is the least cost
// if that is below the target, and the first guess to achieve it is returned. Otherwise it is a
// lower bound at or above the target, and the result means nothing.
Id Search::explore(Part& part, int turn, Cost target, bool breaks_ties) {
  assert(part.set.size > TRIVIAL_SIZE && !part.bound.exact && part.bound.value < target);
  Frame& frame = open({part.set, turn, part.demands}, target, breaks_ties);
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

std::vector<Option> Search::options(const SearchNode& node) {
  Survey& survey = open(node, NEVER, true).survey;
  std::vector<Option> options;
  while (survey.rest() < NEVER)
    for (const Option& option : survey.next_batch()) options.push_back(option);
  return options;
}

std::vector<Cost> Search::attempt_each(const SearchNode& node, const std::vector<Id>& guesses,
                                       Cost budget) {
  const auto [set, turn, demands] = node;
  // The pieces of one position come in a row, and opening a large set is dear.
  if (int(frames_.size()) <= turn ||
      !std::equal(set.begin(), set.end(), frames_[turn].held.begin(), frames_[turn].held.end()) ||
      (demands && !(frames_[turn].demands == *demands))) {
    std::vector<Id> held(set.begin(), set.end());
    open({set_of(held), turn, demands}, 0, false).held = std::move(held);
  }
  Frame& frame = frames_[turn];
  std::vector<Cost> costs;
  for (Id guess : guesses) {
    costs.push_back(std::min(NEVER, attempt(frame, set, turn, guess, budget)));
    budget = std::min(budget, costs.back());
  }
  return costs;
}

Id Search::best_guess(const SearchNode& node) {
  if (node.set.size <= TRIVIAL_SIZE) return node.set.members[0];
  Part part{node.set, {solve(node, NEVER), false}, node.demands};
  assert(part.bound.value < NEVER);
  const Id guess = explore(part, node.turn, part.bound.value + 1, true);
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
