#include "exact/search.hpp"

#include <cmath>

namespace pegwise {
namespace {

Cost divide_up(Cost a, Cost b) { return (a + b - 1) / b; }

}  // namespace

Key Search::key_of(Set set, int turn, u8* standard) const {
  Key key = table_.keys.of(set, standard);
  if (!prices_.is_linear()) key += {stir(turn), stir(~u64(turn))};
  return key;
}

void Search::give_key(Part& part, int turn) const {
  part.key = key_of(part.set, turn);
  part.has_key = true;
  problem_.memo.prefetch(part.key);
}

bool Search::recall(Part& part, int turn) const {
  std::optional<Bound> known = problem_.memo.recall(part.key);
  if (!known) return false;
  known->value += sunk(part.set, turn);
  if (known->value >= part.bound.value) part.bound = *known;
  return true;
}

void Search::keep(const Part& part, int turn, u64 effort) {
  const auto [value, exact] = part.bound;
  const Cost own = value - sunk(part.set, turn);
  problem_.memo.keep(part.key, part.set.size, {own, exact});
  if (effort)
    problem_.journal.add(
        {part.key, own, u32(std::min<u64>(effort, 1 << 30)), u16(part.set.size), exact});
}

Search::Frame& Search::open(Set set, int turn, Cost budget, bool breaks_ties) {
  while (int(frames_.size()) <= turn) frames_.emplace_back(problem_);
  Frame& frame = frames_[turn];
  frame.held.clear();
  frame.survey.start(set, turn, budget, breaks_ties);
  frame.lookahead.start(set, frame.survey.branching(), frame.survey.parts());
  if (table_.shared_labels)
    frame.planes = table_.lay_out(set.members, set.size, frame.plane_storage);
  frame.labels.resize(padded(set.size) + BLOCK);
  frame.members.resize(set.size);
  return frame;
}

// Sets the frame's labels and the size of each part. Returns how many labels there are.
int Search::cut(Frame& frame, Set set, Id guess, u16* sizes) const {
  u8* labels = frame.labels.data();
  const int width = padded(set.size);
  if (table_.shared_labels) table_.score_row(frame.planes, width, guess, labels);
  std::fill_n(labels + set.size, BLOCK, WIN);
  if (!table_.shared_labels) return table_.read_column(set, guess, labels, sizes);
  table_.kernels.count_labels(labels, width, table_.losing(), sizes);
  return table_.losing();
}

// The least cost of opening with the guess if that is below the budget, else a bound at or above
// the budget. Each stage costs more than the last, and the first to reach the budget ends it.
Cost Search::attempt(Frame& frame, Set set, int turn, Id guess, Cost budget) {
  problem_.spend(table_.bags ? 150 * (set.size + 60) : 1000 * (set.size + 30));
  nodes++;
  turn++;
  u16 sizes[WIN + 1];
  const int losing = cut(frame, set, guess, sizes);

  const auto urgency = urgency_in(frame, set);
  Cost total = 0;
  u32 order[MAX_LABELS];
  int count = 0, wins = set.size;
  for (int label = 0; label < losing; label++) {
    total += frame.survey.floor(sizes[label]);
    wins -= sizes[label];
    order[count] = u32(urgency(sizes[label])) << 8 | label;
    count += sizes[label] > 2;  // for two secrets or fewer, the floor is exact
  }
  if ((total += wins * prices_[turn]) >= budget) return total;

  // Parts are listed as they are needed: most guesses fail on the first few.
  Part *const first = frame.parts, *const last = first + count;
  Id* members = frame.members.data();
  for (Part* part = first; part < last; part++) {
    u32* const unlisted = order + (part - first);
    u32* const next = std::max_element(unlisted, order + count);
    const int label = *next & 255, size = sizes[label];
    *next = *unlisted;
    *part = list_part(frame, set, label, size, members);
    const Cost floor = part->bound.value;
    members += size;
    if (size >= thresholds_.recall_from) give_key(*part, turn);
    if (!(part->has_key && recall(*part, turn)) && size < thresholds_.look_ahead_below) {
      const Bound bound = frame.lookahead.bound(part->set, turn, floor + budget - total);
      if (bound.value >= floor) part->bound = bound;
      if (part->has_key) keep(*part, turn, 0);
    }
    if ((total += part->bound.value - floor) >= budget) return total;
  }
  if (is_by_room(set)) sort_by_size(first, last);
  return share_out(first, last, set.size, turn, total, budget);
}

void Search::sort_by_size(Part* first, Part* last) {
  std::sort(first, last, [](const Part& a, const Part& b) {
    return a.set.size != b.set.size ? a.set.size > b.set.size : a.set.members < b.set.members;
  });
}

// With bags, a large part's bound already has most of what comes cheaply.
Cost Search::weight_of(const Part& part) const {
  const int size = part.bound.exact ? 0 : part.set.size;
  const bool is_flatter = problem_.bags && prices_.steepest_rise() == 1;
  return is_flatter ? Cost(4 * std::sqrt(size * std::sqrt(size))) : size;
}

// Raises the parts' bounds until their total reaches the budget or all are exact. Small raises
// are cheap to prove, so each part first pays a share of the gap that grows with its size. The
// parts are those of a set of so many secrets, and come the largest first.
Cost Search::share_out(Part* first, Part* last, int secrets, int turn, Cost total, Cost budget) {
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
      raise(*part, turn, target);
      total += part->bound.value - before;
      open -= weight;
    }
  }
  return total;
}

// Makes the part's bound exact, or at least the target.
void Search::raise(Part& part, int turn, Cost target) {
  if (!part.has_key) give_key(part, turn);
  recall(part, turn);
  if (part.bound.exact || part.bound.value >= target) return;
  const u64 before = nodes;
  explore(part, turn, target, false);
  keep(part, turn, 1 + nodes - before);
}

// Does the work of `raise`. If the bound becomes exact, returns the first guess that achieves it.
Id Search::explore(Part& part, int turn, Cost target, bool breaks_ties) {
  Frame& frame = open(part.set, turn, target, breaks_ties);
  Survey& survey = frame.survey;
  Cost best = target, least = NEVER;
  Id best_guess = 0;
  while (survey.rest() < best && best > part.bound.value)
    for (const Option& option : survey.next_batch()) {
      const Cost cost =
          option.bound < best ? attempt(frame, part.set, turn, option.guess, best) : option.bound;
      least = std::min(least, cost);
      if (cost < best) best = cost, best_guess = option.guess;
      if (best <= part.bound.value) break;
    }
  part.bound = {best < target ? best : std::min(least, survey.rest()), best < target};
  return best_guess;
}

Cost Search::solve(Set set, int turn, Cost budget) {
  Part part{set, {prices_.floor(set.size, turn, table_.losing()), set.size < 3}, {}, false};
  if (!part.bound.exact) raise(part, turn, budget);
  return part.bound.value;
}

std::vector<Option> Search::options(Set set, int turn, Cost budget) {
  Survey& survey = open(set, turn, budget, true).survey;
  std::vector<Option> options;
  while (survey.rest() < budget)
    for (const Option& option : survey.next_batch()) options.push_back(option);
  return options;
}

std::vector<Cost> Search::attempt(Set set, int turn, const std::vector<Id>& guesses, Cost budget) {
  // The pieces of one position come in a row, and opening a large set is dear.
  if (int(frames_.size()) <= turn ||
      !std::equal(set.begin(), set.end(), frames_[turn].held.begin(), frames_[turn].held.end())) {
    std::vector<Id> held(set.begin(), set.end());
    open({held.data(), set.size}, turn, 0, false).held = std::move(held);
  }
  Frame& frame = frames_[turn];
  std::vector<Cost> costs;
  for (Id guess : guesses) {
    costs.push_back(std::min(NEVER, attempt(frame, set, turn, guess, budget)));
    budget = std::min(budget, costs.back());
  }
  return costs;
}

Id Search::best_guess(Set set, int turn) {
  if (set.size < 3) return set.members[0];
  Part part{set, {solve(set, turn, NEVER), false}, {}, false};
  return explore(part, turn, part.bound.value + 1, true);
}

void Search::build(Set set, int turn, Reply reply, PackedTree& tree) {
  const Id guess = best_guess(set, turn);
  tree.add(turn, reply, table_.guesses[guess]);
  for (const auto& [own, part] : table_.split(set, guess))
    build({part.data(), int(part.size())}, turn + 1, own, tree);
}

}  // namespace pegwise
