#include "listing/sieve.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pegwise {
namespace {

constexpr int MAX_TAILS = 8192;   // so that the planes stay in the cache
constexpr int MAX_TAIL_PEGS = 7;  // so that a reply fits a byte
constexpr int BLACK = 32;         // what one black adds to that byte
constexpr int OUT = 255;          // misses that no allowance covers

int choices_at(const Space& space, int peg) { return space.symbols - (space.distinct ? peg : 0); }

// Writes the code with this place in ascending order. With no repeats, takes its symbols out of
// the pool.
void unrank(std::int64_t place, int pegs, bool distinct, u8* pool, int symbols, u8* code) {
  for (int peg = pegs - 1; peg >= 0; peg--) {
    const int choices = symbols - (distinct ? peg : 0);
    code[peg] = u8(place % choices);
    place /= choices;
  }
  std::iota(pool, pool + symbols, 0);
  for (int peg = 0; distinct && peg < pegs; peg++) {
    u8* chosen = pool + code[peg];
    code[peg] = *chosen;
    std::copy(chosen + 1, pool + symbols, chosen);
  }
}

}  // namespace

Sieve::Sieve(const Space& space, const Kernels& kernels) : space_(space), kernels_(kernels) {
  if (space.pegs >= BLACK || choices_at(space, space.pegs - 1) < 1)
    throw std::invalid_argument("too many pegs");
  head_pegs_ = space.pegs;
  while (head_pegs_ > space.first_movable_peg() && tail_pegs_ < MAX_TAIL_PEGS &&
         tails_ * choices_at(space, head_pegs_ - 1) <= MAX_TAILS)
    tails_ *= choices_at(space, --head_pegs_), tail_pegs_++;
  for (int peg = 0; peg < head_pegs_; peg++)
    if (__builtin_mul_overflow(blocks_, choices_at(space, peg), &blocks_))
      throw std::invalid_argument("too many codes");
  tail_symbols_ = choices_at(space, head_pegs_);
  width_ = padded(tails_);
  planes_.resize(std::size_t(tail_pegs_ + tail_symbols_) * width_);
  u8 pool[MAX_SYMBOLS], tail[MAX_PEGS];
  for (int i = 0; i < tails_; i++) {
    unrank(i, tail_pegs_, space.distinct, pool, tail_symbols_, tail);
    for (int peg = 0; peg < tail_pegs_; peg++) planes_[peg * width_ + i] = tail[peg];
  }
  kernels.count_symbols(planes_.data(), tail_pegs_, tail_symbols_, width_, width_,
                        planes_.data() + tail_pegs_ * width_);
}

// One block at a time, with how many clues each of its secrets has missed so far.
class Sieve::Block {
 public:
  Block(const Sieve& sieve, Range range, bool counts_every_use = false)
      : sieve_(sieve), space_(sieve.space_), range_(range), counts_every_use_(counts_every_use) {}

  // Moves to the next block, if there is one.
  bool advance() {
    do {
      if (range_.first >= range_.second) return false;
      unrank(range_.first++, sieve_.head_pegs_, space_.distinct, tail_symbol_, space_.symbols,
             head_);
    } while (sieve_.head_pegs_ && head_[0] == space_.barred_lead);
    std::fill_n(rank_, 256, OUT);
    for (int i = 0; i < sieve_.tail_symbols_; i++) rank_[tail_symbol_[i]] = u8(i);
    std::fill_n(misses, sieve_.tails_, 0);
    std::fill(misses + sieve_.tails_, misses + sieve_.width_, OUT);
    return true;
  }

  // Adds to the misses of those that disagree. Returns how many have no more than allowed.
  int apply(const Clue& clue, int weight, int allowed) {
    const Probe probe = prepare(clue);
    const int black = clue.black - head_black_,
              shared = clue.black + clue.white.value_or(0) - head_shared_;
    const bool is_possible =
        0 <= black && black <= probe.pegs && (!clue.white || (0 <= shared && shared < BLACK));
    if (!is_possible && weight > allowed) return 0;
    score(probe);
    mask_ = !is_possible ? 0 : clue.white ? 255 : 256 - BLACK;
    wanted_ = !is_possible ? 1 : black * BLACK + (clue.white ? shared : 0);
    return sieve_.kernels_.add_misses(replies_, sieve_.width_, mask_, wanted_, weight, allowed,
                                      misses);
  }

  // Applies the clues until no secret is within the allowance. Returns whether some still is.
  bool apply_all(const Clue* clue, const Clue* end, int weight, int allowed) {
    while (clue < end)
      if (!apply(*clue++, weight, allowed)) return false;
    return true;
  }

  // Calls visit(black, white, how many, whether it agrees with the clue) for each reply that these
  // secrets give to the clue's guess.
  template <class Visit>
  void tally(const Clue& clue, const u16* tails, int count, Visit visit) {
    apply(clue, 0, 0);
    u16 seen[2][256] = {};  // two, so that a run of one reply does not wait on one counter
    for (int i = 0; i < count; i++) seen[i & 1][replies_[tails[i]]]++;
    for (int reply = 0; reply < (sieve_.tail_pegs_ + 1) * BLACK; reply++)
      if (const int secrets = seen[0][reply] + seen[1][reply]) {
        const int black = head_black_ + reply / BLACK;
        visit(black, head_shared_ + reply % BLACK - black, secrets, (reply & mask_) == wanted_);
      }
  }

  int find(int missed, u16* tails) const {
    int next;
    return sieve_.kernels_.find_value(misses, sieve_.width_, missed, tails, &next);
  }

  int fewest_misses() const {
    return int(std::min_element(misses, misses + sieve_.tails_) - misses);
  }

  void append(int tail, std::vector<u8>& codes) const {
    codes.insert(codes.end(), head_, head_ + sieve_.head_pegs_);
    for (int peg = 0; peg < sieve_.tail_pegs_; peg++)
      codes.push_back(tail_symbol_[sieve_.planes_[peg * sieve_.width_ + tail]]);
  }

  u8 misses[MAX_TAILS];

 private:
  // Scores the head, and returns what is left of the guess for the tails.
  Probe prepare(const Clue& clue) {
    const int head_pegs = sieve_.head_pegs_;
    Probe probe;
    probe.counts_every_use = counts_every_use_;
    head_black_ = head_shared_ = 0;
    for (int peg = 0; peg < space_.pegs; peg++) uses_[clue.guess[peg]]++;
    for (int peg = 0; peg < head_pegs; peg++) {
      head_black_ += head_[peg] == clue.guess[peg];
      u8& uses = uses_[head_[peg]];
      const int answered = counts_every_use_ ? uses : uses > 0;
      head_shared_ += answered, uses -= answered;
    }
    for (int peg = 0; peg < space_.pegs; peg++) {
      const u8 rank = rank_[clue.guess[peg]], uses = std::exchange(uses_[clue.guess[peg]], 0);
      if (rank == OUT) continue;
      if (uses) probe.symbol[probe.symbols] = rank, probe.uses[probe.symbols++] = uses;
      if (peg >= head_pegs)
        probe.peg[probe.pegs] = u8(peg - head_pegs), probe.symbol_on_peg[probe.pegs++] = rank;
    }
    return probe;
  }

  void score(const Probe& probe) {
    const u8* planes = sieve_.planes_.data();
    const int width = sieve_.width_;
    sieve_.kernels_.score_secrets({planes, planes + sieve_.tail_pegs_ * width, width}, width, probe,
                                  replies_);
  }

  const Sieve& sieve_;
  const Space& space_;
  Range range_;
  const bool counts_every_use_;
  int head_black_ = 0, head_shared_ = 0, mask_ = 0, wanted_ = 0;
  u8 head_[MAX_PEGS], tail_symbol_[MAX_SYMBOLS], rank_[256], uses_[256] = {}, replies_[MAX_TAILS];
};

std::pair<std::vector<u64>, std::vector<u8>> Sieve::count(const Clues& clues, Range range) const {
  std::vector<u64> left(clues.size());
  std::vector<u8> first;
  for (Block block(*this, range); block.advance();) {
    int alive = tails_;
    for (std::size_t i = 0; i < clues.size() && alive; i++)
      left[i] += alive = block.apply(clues[i], 1, 0);
    if (alive && first.empty()) block.append(block.fewest_misses(), first);
  }
  return {left, first};
}

std::vector<u8> Sieve::list(const Clues& clues, Range range, int step) const {
  std::vector<u8> codes;
  u16 tails[MAX_TAILS];
  u64 seed = stir(range.first + 1);
  auto gap = [&] { return step > 1 ? 1 + int(stir(seed++) % (2 * step - 1)) : 1; };
  int at = step > 1 ? int(stir(seed++) % step) : 0;
  for (Block block(*this, range); block.advance();) {
    if (!block.apply_all(clues.data(), clues.data() + clues.size(), 1, 0)) continue;
    const int count = block.find(0, tails);
    for (; at < count; at += gap()) block.append(tails[at], codes);
    at -= count;
  }
  return codes;
}

std::vector<std::tuple<int, int, u64>> Sieve::partition(const Clues& clues, Range range) const {
  if (clues.empty()) throw std::invalid_argument("no guess");
  std::vector<u64> sizes(BLACK * BLACK);
  u16 tails[MAX_TAILS];
  for (Block block(*this, range); block.advance();)
    if (block.apply_all(clues.data(), &clues.back(), 1, 0))
      block.tally(
          clues.back(), tails, block.find(0, tails),
          [&](int black, int white, int count, bool) { sizes[black * BLACK + white] += count; });
  std::vector<std::tuple<int, int, u64>> parts;
  for (int reply = 0; reply < BLACK * BLACK; reply++)
    if (sizes[reply]) parts.emplace_back(reply / BLACK, reply % BLACK, sizes[reply]);
  return parts;
}

std::vector<std::tuple<int, int, int>> Sieve::near_misses(const Clues& clues, Range range) const {
  std::vector<std::tuple<int, int, int>> found;
  std::vector<bool> known(clues.size() * BLACK * BLACK);
  u16 tails[MAX_TAILS];
  for (Block block(*this, range); block.advance();) {
    if (!block.apply_all(clues.data(), clues.data() + clues.size(), 1, 1)) continue;
    const int count = block.find(1, tails);
    for (int i = 0; count && i < int(clues.size()); i++)
      block.tally(clues[i], tails, count, [&](int black, int white, int, bool agrees) {
        if (agrees) return;
        auto is_known = known[(i * BLACK + black) * BLACK + white];
        if (!is_known) found.emplace_back(i, black, white);
        is_known = true;
      });
  }
  return found;
}

std::vector<u8> Sieve::closest(const Clues& clues, Range range, int required,
                               bool counts_every_use) const {
  const Clue *first = clues.data(), *end = first + clues.size();
  const Clue* optional = first + std::clamp<int>(required, 0, int(clues.size()));
  end = optional + std::min<std::ptrdiff_t>(end - optional, OUT - 1);
  std::vector<u8> best;
  int allowed = OUT - 1;
  for (Block block(*this, range, counts_every_use); allowed >= 0 && block.advance();)
    if (block.apply_all(first, optional, OUT, allowed) &&
        block.apply_all(optional, end, 1, allowed)) {
      const int tail = block.fewest_misses();
      best.clear();
      block.append(tail, best);
      allowed = block.misses[tail] - 1;
    }
  return best;
}

}  // namespace pegwise
