#include "planner/scout.hpp"

#include <cmath>
#include <cstring>
#include <numeric>

namespace pegwise {
namespace {

constexpr int FEW_CANDIDATES = 96;  // up to so many are all appraised, with no sifting
constexpr int HEAVIEST = 4;         // these are appraised anyway, since sifting overlooks a win
constexpr int MOST_SAMPLED = 64;    // secrets; the kernel compares each pair of them
constexpr int LIGHT_SAMPLED = 6;    // of those that weigh little
constexpr double LIGHT = 0.002;     // as a share of the node's weight

// For the risk that a secret is found too late. A guess tells about so many secrets apart, and the
// risk counts for so many guesses at most. Both only steer the search.
constexpr double REACH = 25, REACH_IN_HARD_MODE = 8, MOST_FOR_RISK = 20;

// Work, in about nanoseconds.
constexpr int WORK_TO_CUT = 80, WORK_TO_CUT_A_SECRET = 3, WORK_TO_ORDER_A_GUESS = 3;
constexpr int SCORES_PER_WORK = 2, COMPARISONS_PER_WORK = 64;

bool by_estimate(const Prospect& a, const Prospect& b) { return a.estimate < b.estimate; }

}  // namespace

void Prospects::add(const Prospects& more) {
  best.insert(best.end(), more.best.begin(), more.best.end());
  std::stable_sort(best.begin(), best.end(), by_estimate);
  are_all &= more.are_all;
}

Scout::Scout(Stakes& stakes)
    : stakes_(stakes), scores_(stakes.feedback, stakes.kernels, stakes.space.pegs) {}

void Scout::open(const Node& node) {
  assert(node.turns >= 1);
  node_ = &node, mass_ = node.mass();
  auto code_at = [&](int i) { return node.members[i].code; };
  planes_ = lay_out(stakes_.space, stakes_.kernels, node.size, code_at, plane_storage_);
  labels_.resize(node.size);

  if (turns_of_delays_ != node.turns) delays_.assign(1, 0);
  turns_of_delays_ = node.turns;
  const int turns = std::max(1, node.turns - 1);  // for a part
  const double replies = std::max(2, stakes_.feedback.count_losing(stakes_.space.pegs));
  const double reach = std::min(replies, stakes_.hard ? REACH_IN_HARD_MODE : REACH);
  for (int rank = int(delays_.size()); rank < std::max(node.size, PRICED_RANKS); rank++) {
    const double risk = std::clamp((rank - turns + 1) / std::pow(reach, turns - 1), 0.0, 1.0);
    const double later = turns == 1 ? 1 : 1 + std::log(rank) / std::log(replies);
    delays_.push_back(later + risk * std::min(stakes_.price_of_loss, MOST_FOR_RISK));
  }
}

int Scout::cut(const u8* guess) {
  const int size = node_->size, pegs = stakes_.space.pegs;
  stakes_.spend(WORK_TO_CUT + u64(WORK_TO_CUT_A_SECRET) * scores_.bytes * size);
  scores_.score(planes_, size, guess);
  const ReplyNumber own = stakes_.feedback.score(guess, guess, pegs);
  int own_label = int(own), count = BYTE_VALUES;
  if (scores_.bytes == 1) {
    std::copy_n(scores_.plane(0), size, labels_.begin());
  } else {
    counter_.clear();
    own_label = counter_.add(own);
    for (int i = 0; i < size; i++) labels_[i] = counter_.add(scores_[i]);
    count = int(counter_.counts.size());
  }
  for (int i = 0; i < size; i++)
    if (labels_[i] == own_label && !std::memcmp(node_->members[i].code, guess, pegs))
      labels_[i] = WON;
  return count;
}

Prospect Scout::appraise(const u8* guess) {
  const int count = cut(guess);
  if (int(ranks_.size()) < count) ranks_.resize(count);
  double won = 0, delayed = 0, delay = 0;
  for (int i = 0; i < node_->size; i++) {
    const double weight = node_->members[i].weight;
    if (labels_[i] == WON) {
      won = weight;
      continue;
    }
    const int rank = ranks_[labels_[i]]++;
    delayed += weight * (rank > 0), delay += weight * delays_[rank];
  }
  for (int label : labels_)
    if (label != WON) ranks_[label] = 0;
  const double at_once = 2 * mass_ - won;  // if every other secret were found on the next turn
  if (node_->turns == 1) return {guess, at_once, {at_once, 0}};
  return {guess, at_once + delay, {at_once + delayed, node_->turns == 2 ? delayed : 0}};
}

Prospects Scout::candidates(int most) {
  std::vector<const u8*> codes(node_->guessable(stakes_));
  for (std::size_t i = 0; i < codes.size(); i++) codes[i] = node_->members[i].code;
  Prospects sifted, heaviest;
  if (int(codes.size()) > std::max(most, FEW_CANDIDATES)) {
    sifted = best_of(GuessPool(stakes_, codes), most);
    codes.resize(HEAVIEST);
  }
  for (const u8* code : codes) heaviest.best.push_back(appraise(code));
  heaviest.add(sifted);
  return heaviest;
}

Prospects Scout::probes(int most) { return best_of(node_->probes(stakes_), most); }

// The best so many of the pool. Where their estimates are equal, they keep their order there.
Prospects Scout::best_of(const GuessPool& pool, int most) {
  Prospects found;
  found.are_all = pool.size() <= most;
  if (found.are_all)
    for (const u8* code : pool.codes) found.best.push_back(appraise(code));
  else
    for (int place : sift(pool, most)) found.best.push_back(appraise(pool.codes[place]));
  std::stable_sort(found.best.begin(), found.best.end(), by_estimate);
  return found;
}

// The places, ascending, of the so many guesses that a rough estimate on a sample rates best.
std::vector<int> Scout::sift(const GuessPool& pool, int most) {
  const std::vector<Secret> secrets = sample();
  const int count = int(secrets.size()), width = padded(pool.size());
  const u64 pairs = u64(count) * width;
  stakes_.spend(pairs * scores_.bytes / SCORES_PER_WORK + pairs * count / COMPARISONS_PER_WORK +
                WORK_TO_ORDER_A_GUESS * width);
  const int stride = odd_stride(width);
  u8* replies = aligned_room(reply_storage_, std::size_t(count) * stride);
  double heaviest = 0;
  for (const Secret& secret : secrets) heaviest = std::max(heaviest, secret.weight);
  const double unit = heaviest * delays_[std::min(count, PRICED_RANKS) - 1] / MAX_BYTE;
  u8 prices[MOST_SAMPLED + 1][PRICED_RANKS];
  for (int row = 0; row < count; row++) {
    score_pool(pool, secrets[row].code, replies + std::size_t(row) * stride);
    for (int rank = 0; rank < PRICED_RANKS; rank++)
      prices[row][rank] =
          u8(std::min<double>(MAX_BYTE, std::ceil(secrets[row].weight * delays_[rank] / unit)));
  }
  std::vector<u16> sums(width);
  stakes_.kernels.price_ranks(replies, count, stride, width, prices[0], sums.data());

  // A heap of the best so far, with the worst on top. Most guesses fail against that at once.
  std::vector<std::pair<u16, int>> best;
  for (int place = 0; place < most; place++) best.emplace_back(sums[place], place);
  std::make_heap(best.begin(), best.end());
  for (int place = most; place < pool.size(); place++)
    if (sums[place] < best[0].first) {
      std::pop_heap(best.begin(), best.end());
      best.back() = {sums[place], place};
      std::push_heap(best.begin(), best.end());
    }
  std::vector<int> places;
  for (const auto& entry : best) places.push_back(entry.second);
  std::sort(places.begin(), places.end());
  return places;
}

// Two or more of the node's secrets, in its order. Those below some weight are taken at even steps,
// and each then stands for that weight.
std::vector<Secret> Scout::sample() const {
  auto is_heavy = [&](const Secret& one) { return one.weight >= LIGHT * mass_; };
  const int heavy = int(std::count_if(node_->begin(), node_->end(), is_heavy));
  const int wanted = node_->size * LIGHT > 1 ? MOST_SAMPLED : heavy + LIGHT_SAMPLED;
  const int count = std::min(wanted, MOST_SAMPLED);
  if (node_->size <= count) return {node_->begin(), node_->end()};

  std::vector<double> weights;
  for (const Secret& member : *node_) weights.push_back(member.weight);
  std::sort(weights.begin(), weights.end());
  std::vector<double> sums(weights.size());
  std::partial_sum(weights.begin(), weights.end(), sums.begin());
  int light = node_->size, room = count;
  while (room > 1 && weights[light - 1] * room > sums[light - 1]) light--, room--;
  const double step = sums[light - 1] / room;

  std::vector<Secret> taken;
  double carried = step / 2;
  for (Secret member : *node_)
    if ((carried += std::min(member.weight, step)) >= step && int(taken.size()) < count) {
      carried -= step;
      member.weight = std::max(member.weight, step);
      taken.push_back(member);
    }
  return taken;
}

// Writes a byte for the secret's reply to each guess of the pool. Longer replies are hashed.
void Scout::score_pool(const GuessPool& pool, const u8* secret, u8* out) {
  constexpr int SPREAD = 37;
  const Feedback& feedback = stakes_.feedback;
  const int width = padded(pool.size()), pegs = stakes_.space.pegs, bytes = scores_.bytes;
  if (feedback.tells_marks && bytes == 1)
    return stakes_.kernels.score_marks(pool.planes, width, secret, pegs, true, out);
  const u8* planes;
  if (feedback.tells_marks) {
    marks_.resize(std::size_t(bytes) * width);
    stakes_.kernels.score_marks(pool.planes, width, secret, pegs, true, marks_.data());
    planes = marks_.data();
  } else {
    // Counts are the same whichever code is the secret. For any other rule it is only an estimate.
    scores_.score(pool.planes, pool.size(), secret);
    planes = scores_.plane(0);
  }
  std::copy_n(planes, width, out);
  for (int byte = 1; byte < bytes; byte++)
    for (int i = 0; i < width; i++) out[i] = u8(out[i] * SPREAD + planes[byte * width + i]);
}

}  // namespace pegwise
