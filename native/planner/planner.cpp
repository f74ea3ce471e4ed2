#include "planner/planner.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace pegwise {
namespace {

// All were found by following the hints. None can change an exact plan.
constexpr double ROOT_EFFORT = 4;        // times that of other sets: only its guess is played
constexpr double MOST_GAIN = 16;         // guesses a secret, however dear a loss is
constexpr double LEAST_TO_PROBE = 0.02;  // of a breadth, below which probes are not looked at
constexpr int SPARE_PROSPECTS = 12, PROSPECTS_PER_TRY = 3, MOST_PROSPECTS = 1 << 30;

constexpr std::size_t MOST_ENTRIES = 1 << 22;  // about 400 MB
constexpr int WORK_TO_SEARCH = 600, WORK_TO_SORT_A_SECRET = 25;

// The secrets with weights that add up to one, in the order of a node.
std::vector<Secret> in_order(const Codes& codes, const std::vector<double>& weights,
                             const std::vector<bool>& shunned) {
  const double mass = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<Secret> secrets;
  for (int i = 0; i < codes.size(); i++)
    secrets.push_back({codes[i], weights[i] / mass, shunned[i]});
  std::stable_sort(secrets.begin(), secrets.end(), [](const Secret& a, const Secret& b) {
    return a.is_shunned != b.is_shunned ? b.is_shunned : a.weight > b.weight;
  });
  return secrets;
}

// How many guesses to look one step ahead from, in order to try so many.
int prospects_for(double tries) {
  return int(std::min<double>(tries * PROSPECTS_PER_TRY + SPARE_PROSPECTS, MOST_PROSPECTS));
}

std::vector<const u8*> each_of(const Codes& codes) {
  std::vector<const u8*> each(codes.size());
  for (int i = 0; i < codes.size(); i++) each[i] = codes[i];
  return each;
}

// Whether the node's floor is its cost, which guessing its first secret achieves.
bool is_trivial(const Node& node) { return node.size <= 2 || node.turns <= 1; }

// A hash that stands for one secret in a sum.
u64 hash_of(const Secret& secret, const Codes& all) {
  return stir(u64(secret.code - all[0] + 1) * GOLDEN_STEP);
}

}  // namespace

Planner::Planner(const Space& space, const Feedback& feedback, const Kernels& kernels,
                 Codes secrets, const std::vector<double>& weights,
                 const std::vector<bool>& shunned, Codes probes, bool hard, int turns,
                 double price_of_loss, double least_share)
    : stakes{space, feedback, kernels, hard, price_of_loss, least_share},
      secret_codes_(std::move(secrets)),
      probe_codes_(std::move(probes)),
      secrets_(in_order(secret_codes_, weights, shunned)),
      probes_(stakes, each_of(probe_codes_)),
      root_(secrets_.data(), int(secrets_.size()), turns, probes_) {
  assert(turns >= 1 && root_.size >= 1);
  if (is_trivial(root_)) best_.plan = plan(root_);
}

// What no strategy can better: the first secret is found now, and all others next.
Outlook Planner::floor_of(const Node& node) {
  const double first = node.members->weight;
  double rest = 0;
  for (int i = 1; i < node.size; i++) rest += node.members[i].weight;
  if (node.turns == 0) return {first + rest, first + rest};
  return {first + 2 * rest, node.turns == 1 ? rest : 0};
}

// The node's key in the memo. A set of n secrets never needs more than n turns.
u64 Planner::key_of(const Node& node) const {
  u64 key = stir(std::min(node.turns, node.size)) + node.hash_of_demands(stakes);
  for (const Secret& member : node) key += hash_of(member, secret_codes_);
  return key;
}

// The scout of the node's depth, made ready for it.
Scout& Planner::open(const Node& node) {
  Scout& scout = scouts_.try_emplace(node.turns, stakes).first->second;
  scout.open(node);
  return scout;
}

// The node's best plan at the present effort.
Plan Planner::plan(const Node& node) {
  if (is_trivial(node)) return {node.members->code, floor_of(node), true};
  const u64 key = key_of(node);
  const auto known = memo_.find(key);
  Entry entry = known == memo_.end() ? Entry{} : known->second;
  if (entry.plan.is_exact || entry.effort >= effort_) return entry.plan;
  search(node, entry, effort_);
  // Forgetting costs only time: a set that is asked for again is searched again.
  if (memo_.size() >= MOST_ENTRIES) memo_.clear();
  return (memo_[key] = entry).plan;
}

// Improves the entry, which always holds a real plan or none.
void Planner::search(const Node& node, Entry& entry, double effort) {
  stakes.spend(WORK_TO_SEARCH);
  Scout& scout = open(node);
  const double mass = node.mass();
  const Outlook floor = floor_of(node), floor_of_probes{2 * mass, 0};
  Outlook now = HOPELESS;  // of the best guess of this round
  bool is_exact = true;
  int tried = 0;
  std::unordered_set<u64> seen;

  // How many guesses are worth trying, for what they could gain over that cost.
  auto breadth = [&](double cost, Outlook least) {
    if (effort == INFINITE) return INFINITE;
    return effort * std::sqrt(std::clamp(cost - stakes.cost(least), 0.0, MOST_GAIN * mass));
  };
  auto is_worth_probing = [&](Outlook best) {
    return stakes.is_better(floor_of_probes, best) &&
           breadth(stakes.cost(best), floor_of_probes) >= LEAST_TO_PROBE;
  };
  auto attempt = [&](const u8* guess) {
    const Cut parts = cut(node, guess);
    if (!parts.tells_anything() || !seen.insert(parts.hash).second) return;
    const Plan found = play_out(node, guess, parts, now);
    tried++;
    is_exact &= found.is_exact;
    if (found.guess) entry.plan = {guess, now = found.outlook};
  };
  auto attempt_each = [&](const Prospects& prospects) {
    is_exact &= prospects.are_all;
    const int before = tried;
    for (const Prospect& prospect : prospects.best) {
      if (!stakes.is_better(prospect.floor, now)) continue;
      if (tried > before && tried >= breadth(stakes.cost(now), floor)) {
        is_exact = false;
        return;
      }
      attempt(prospect.guess);
    }
  };

  // Step 1. The last round's guess comes first, as its parts may now do better. If there is no
  // effort for more guesses than were tried then, that is all.
  if (entry.plan.guess) attempt(entry.plan.guess);
  const double widest = breadth(stakes.cost(now), floor);
  if (tried && entry.tried >= widest && (entry.has_probed || !is_worth_probing(now))) {
    is_exact = false;
  } else {
    // Step 2. The candidates, and the probes with them if no candidate looks likely to beat those.
    const int most = prospects_for(widest);
    Prospects prospects = scout.candidates(most);
    bool has_probed = is_worth_probing(tried ? now : Outlook{prospects.best[0].estimate, 0});
    if (has_probed) prospects.add(scout.probes(most));
    attempt_each(prospects);

    // Step 3. The probes, if the candidates did worse than they looked.
    if (!has_probed && is_worth_probing(now)) {
      attempt_each(scout.probes(most));
      has_probed = true;
    }
    is_exact &= has_probed || !stakes.is_better(floor_of_probes, now);
    entry.tried = tried, entry.has_probed = has_probed;
  }
  entry.plan.is_exact = is_exact || !stakes.is_better(floor, now);
  entry.effort = effort_;
}

// The plan that opens with the guess. Unless it is better than `to_beat`, it has no guess, and is
// exact if no strategy that opens so is better.
Plan Planner::play_out(const Node& node, const u8* guess, const Cut& cut, Outlook to_beat) {
  // The floor of the parts from each on. Sums are never taken apart, since rounding would then
  // leave a loss where there is none.
  std::vector<Outlook> rest(cut.parts.size() + 1);
  for (std::size_t i = cut.parts.size(); i--;) rest[i] = rest[i + 1] + floor_of(cut.parts[i]);
  Plan found{nullptr, {node.mass(), 0}, true};
  for (std::size_t i = 0; stakes.is_better(found.outlook + rest[i], to_beat); i++) {
    if (i == cut.parts.size()) return {guess, found.outlook, found.is_exact};
    const Plan part = plan(cut.parts[i]);
    found.outlook = found.outlook + part.outlook;
    found.is_exact &= part.is_exact;
  }
  return found;
}

// The parts that the guess cuts the node into. Its scout must be open on it.
Planner::Cut Planner::cut(const Node& node, const u8* guess) {
  stakes.spend(u64(WORK_TO_SORT_A_SECRET) * node.size);
  Scout& scout = scouts_.at(node.turns);
  std::vector<int> part_of(scout.cut(guess), -1), sizes, starts;
  const std::vector<int>& labels = scout.labels();
  Cut cut;
  std::vector<double> masses;
  for (int i = 0; i < node.size; i++) {
    if (labels[i] == Scout::WON) {
      cut.wins = true;
      continue;
    }
    int& part = part_of[labels[i]];
    if (part < 0) part = int(sizes.size()), sizes.push_back(0), masses.push_back(0);
    sizes[part]++, masses[part] += node.members[i].weight;
  }
  starts.resize(sizes.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
  cut.members.resize(node.size);
  std::vector<int> ends = starts, order(sizes.size());
  for (int i = 0; i < node.size; i++)
    if (labels[i] != Scout::WON) cut.members[ends[part_of[labels[i]]]++] = node.members[i];

  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return masses[a] != masses[b] ? masses[a] > masses[b] : a < b; });
  cut.parts.reserve(order.size());
  for (int part : order) {
    const Node& added = cut.parts.emplace_back(&cut.members[starts[part]], sizes[part],
                                               node.turns - 1, node, guess);
    u64 hash = is_trivial(added) ? 0 : added.hash_of_demands(stakes);
    for (const Secret& member : added) hash += hash_of(member, secret_codes_);
    cut.hash += stir(hash);
  }
  return cut;
}

void Planner::improve(double effort) {
  effort_ = effort;
  if (!best_.plan.is_exact) search(root_, best_, ROOT_EFFORT * effort);
}

Plan Planner::rate(const u8* guess, double effort) {
  effort_ = effort;
  open(root_);
  return play_out(root_, guess, cut(root_, guess), HOPELESS);
}

std::vector<const u8*> Planner::shortlist(int count, bool only_candidates) {
  const int most = prospects_for(count);
  Scout& scout = open(root_);
  Prospects prospects = scout.candidates(most);
  if (!only_candidates) prospects.add(scout.probes(most));
  std::vector<const u8*> guesses;
  std::unordered_set<u64> seen;
  for (const Prospect& prospect : prospects.best) {
    if (int(guesses.size()) == count) break;
    const Cut parts = cut(root_, prospect.guess);
    if (parts.tells_anything() && seen.insert(parts.hash).second) guesses.push_back(prospect.guess);
  }
  return guesses;
}

std::vector<u8> Planner::build(const u8* first) {
  PackedTree tree(stakes.feedback, stakes.space.pegs);
  effort_ = std::numeric_limits<double>::min();  // so that every plan in the memo stands
  append_tree(root_, first, 0, 0, tree);
  return tree.bytes;
}

void Planner::append_tree(const Node& node, const u8* guess, int depth, ReplyNumber reply,
                          PackedTree& tree) {
  if (depth >= MOST_TURNS) throw std::overflow_error("too deep");
  tree.add(depth, reply, guess);
  open(node);
  Cut parts = cut(node, guess);
  for (Node& part : parts.parts) {
    if (part.turns == 0) part.turns = MOST_TURNS;
    const ReplyNumber own = stakes.feedback.score(part.members->code, guess, stakes.space.pegs);
    append_tree(part, plan(part).guess, depth + 1, own, tree);
  }
}

}  // namespace pegwise
