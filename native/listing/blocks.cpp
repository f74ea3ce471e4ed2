#include "listing/blocks.hpp"

#include <numeric>

namespace pegwise {
namespace {

constexpr int MAX_TAIL_PEGS = 7;  // so that both counts fit a byte

// How many symbols can stand on that peg, once those before it are chosen.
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

// A block whose counts are those of the head, which is scored once, plus those of a tail. This is
// the fast case.
class CountedBlock final : public Block {
 public:
  CountedBlock(const BlockLayout& layout, BlockRange range) : Block(layout, range) {}

  bool advance() override {
    if (!Block::advance()) return false;
    std::fill_n(rank_, BYTE_VALUES, OUT);
    for (int i = 0; i < layout_.tail_symbols; i++) rank_[tail_symbol_[i]] = u8(i);
    return true;
  }

  int apply(const Clue& clue, int weight, int allowed) override {
    const TailGuess rest = score_head(clue);
    const Counts told = layout_.feedback.counts_in(clue.wanted, clue.mask);
    const int black = told.black < 0 ? 0 : told.black - head_black_,
              shared = told.shared < 0 ? 0 : told.shared - head_shared_;
    const bool is_possible = !(clue.wanted & ~clue.mask) && 0 <= black && black <= rest.pegs &&
                             0 <= shared && shared < ONE_BLACK;
    if (!is_possible && weight > allowed) return 0;
    score_tails(rest);
    const int mask =
        (told.black < 0 ? 0 : BYTE_VALUES - ONE_BLACK) | (told.shared < 0 ? 0 : ONE_BLACK - 1);
    return layout_.kernels.add_misses(replies_, width_, is_possible ? mask : 0,
                                      is_possible ? black * ONE_BLACK + shared : 1, weight, allowed,
                                      misses);
  }

  const Replies& count_replies(const Clue& clue, const u16* places, int count) override {
    score_tails(score_head(clue));
    u16 seen[2][BYTE_VALUES] = {};  // two, so that a run of one reply does not wait on one counter
    for (int i = 0; i < count; i++) seen[i & 1][replies_[places[i]]]++;
    counted_.clear();
    for (int both = 0; both < (layout_.tail_pegs + 1) * ONE_BLACK; both++)
      if (const int secrets = seen[0][both] + seen[1][both])
        counted_.emplace_back(layout_.feedback.reply_of({head_black_ + both / ONE_BLACK,
                                                         head_shared_ + both % ONE_BLACK}),
                              secrets);
    return counted_;
  }

 private:
  // Scores the head, and returns what is left of the guess for the tails.
  TailGuess score_head(const Clue& clue) {
    const int head_pegs = layout_.head_pegs;
    TailGuess rest;
    rest.counts_every_use = layout_.feedback.counts_every_use;
    head_black_ = head_shared_ = 0;
    for (int peg = 0; peg < space_.pegs; peg++) uses_[clue.guess[peg]]++;
    for (int peg = 0; peg < head_pegs; peg++) {
      head_black_ += head_[peg] == clue.guess[peg];
      u8& uses = uses_[head_[peg]];
      const int answered = layout_.feedback.counts_every_use ? uses : uses > 0;
      head_shared_ += answered, uses -= answered;
    }
    for (int peg = 0; peg < space_.pegs; peg++) {
      const u8 rank = rank_[clue.guess[peg]], uses = std::exchange(uses_[clue.guess[peg]], 0);
      if (rank == OUT) continue;
      if (uses) rest.symbol[rest.symbols] = rank, rest.uses[rest.symbols++] = uses;
      if (peg >= head_pegs)
        rest.peg[rest.pegs] = u8(peg - head_pegs), rest.symbol_on_peg[rest.pegs++] = rank;
    }
    return rest;
  }

  void score_tails(const TailGuess& rest) {
    const u8* planes = layout_.tails.data();
    layout_.kernels.score_secrets({planes, planes + layout_.tail_pegs * width_, width_}, width_,
                                  rest, replies_);
  }

  int head_black_ = 0, head_shared_ = 0;
  // A symbol's rank is its name in the tails, or OUT if they lack it.
  u8 rank_[BYTE_VALUES], uses_[BYTE_VALUES] = {}, replies_[MAX_BLOCK];
};

// A block whose whole codes are laid out and scored, for any list and any feedback.
class ScoredBlock final : public Block {
 public:
  ScoredBlock(const BlockLayout& layout, BlockRange range)
      : Block(layout, range), scores_(layout.feedback, layout.kernels, space_.pegs) {}

  bool advance() override {
    if (!Block::advance()) return false;
    const int pegs = space_.pegs, head_pegs = layout_.head_pegs, size = size_;
    // One more count, always zero, stands for every symbol that the space lacks.
    const int counted = layout_.feedback.is_of_counts() ? space_.symbols + 1 : 0;
    storage_.resize(std::size_t(pegs + counted) * width_);
    u8* const counts = storage_.data() + pegs * width_;
    for (int peg = 0; peg < pegs; peg++) {
      u8* const plane = storage_.data() + peg * width_;
      if (const u8* run = run_) {
        for (int i = 0; i < size; i++) plane[i] = run[i * pegs + peg];
      } else if (peg < head_pegs) {
        std::fill_n(plane, size, head_[peg]);
      } else {
        std::copy_n(&layout_.tails[(peg - head_pegs) * width_], size, plane);
        if (space_.distinct)
          for (int i = 0; i < size; i++) plane[i] = tail_symbol_[plane[i]];
      }
    }
    layout_.kernels.count_symbols(storage_.data(), pegs, counted, width_, width_, counts);
    planes_ = {storage_.data(), counted ? counts : nullptr, width_};
    return true;
  }

  int apply(const Clue& clue, int weight, int allowed) override {
    score(clue);
    const ReplyNumber beyond = clue.wanted >> 8 * scores_.bytes;
    const int width = width_;
    u8 differs[MAX_BLOCK];
    std::fill_n(differs, width, beyond != 0);
    for (int byte = 0; byte < scores_.bytes; byte++) {
      const u8 *plane = scores_.plane(byte), mask = u8(clue.mask >> 8 * byte),
               wanted = u8(clue.wanted >> 8 * byte);
      for (int i = 0; i < width; i++) differs[i] |= (plane[i] & mask) ^ wanted;
    }
    return layout_.kernels.add_misses(differs, width, MAX_BYTE, 0, weight, allowed, misses);
  }

  const Replies& count_replies(const Clue& clue, const u16* places, int count) override {
    score(clue);
    counter_.clear();
    for (int i = 0; i < count; i++) counter_.add(scores_[places[i]]);
    return counted_ = counter_.entries();
  }

 private:
  void score(const Clue& clue) {
    u8 guess[MAX_CODE_BYTES];
    for (int peg = 0; peg < space_.pegs; peg++)
      guess[peg] = u8(std::min<int>(clue.guess[peg], space_.symbols));
    scores_.score(planes_, size_, guess);
  }

  Scores scores_;
  ReplyCounter counter_;
  Planes planes_{};
  std::vector<u8> storage_;
};

}  // namespace

BlockLayout::BlockLayout(const Space& space_, const Feedback& feedback_, const Kernels& kernels_)
    : space(space_), feedback(feedback_), kernels(kernels_) {
  if (space.listed) {
    size = std::min(MAX_BLOCK, space.listed->size());
    blocks = (space.listed->size() + size - 1) / size;
    width = padded(size);
    return;
  }
  require(space.pegs < ONE_BLACK && choices_at(space, space.pegs - 1) > 0, "too many pegs");
  head_pegs = space.pegs;
  while (head_pegs > space.first_movable_peg() && tail_pegs < MAX_TAIL_PEGS &&
         size * choices_at(space, head_pegs - 1) <= MAX_BLOCK)
    size *= choices_at(space, --head_pegs), tail_pegs++;
  for (int peg = 0; peg < head_pegs; peg++)
    require(!__builtin_mul_overflow(blocks, choices_at(space, peg), &blocks), "too many codes");
  tail_symbols = choices_at(space, head_pegs);
  width = padded(size);
  tails.resize(std::size_t(tail_pegs + tail_symbols) * width);
  u8 pool[MAX_SYMBOLS], tail[MAX_CODE_BYTES];
  for (int i = 0; i < size; i++) {
    unrank(i, tail_pegs, space.distinct, pool, tail_symbols, tail);
    for (int peg = 0; peg < tail_pegs; peg++) tails[peg * width + i] = tail[peg];
  }
  kernels.count_symbols(tails.data(), tail_pegs, tail_symbols, width, width,
                        tails.data() + tail_pegs * width);
}

std::unique_ptr<Block> Block::create(const BlockLayout& layout, BlockRange range) {
  assert(0 <= range.first && range.second <= layout.blocks);
  if (!layout.space.listed && (layout.feedback.tells_black || layout.feedback.tells_shared))
    return std::make_unique<CountedBlock>(layout, range);
  return std::make_unique<ScoredBlock>(layout, range);
}

bool Block::advance() {
  size_ = layout_.size;
  if (space_.listed) {
    if (range_.first >= range_.second) return false;
    const int first = int(range_.first++) * size_;
    run_ = (*space_.listed)[first];
    size_ = std::min(size_, space_.listed->size() - first);
  } else {
    do {
      if (range_.first >= range_.second) return false;
      unrank(range_.first++, layout_.head_pegs, space_.distinct, tail_symbol_, space_.symbols,
             head_);
    } while (layout_.head_pegs && head_[0] == space_.barred_lead);
  }
  assert(0 < size_ && size_ <= MAX_BLOCK);
  width_ = padded(size_);
  std::fill_n(misses, size_, 0);
  std::fill(misses + size_, misses + width_, OUT);
  return true;
}

void Block::append(int place, std::vector<u8>& codes) const {
  assert(0 <= place && place < size_);
  if (run_) {
    codes.insert(codes.end(), run_ + place * space_.pegs, run_ + (place + 1) * space_.pegs);
    return;
  }
  codes.insert(codes.end(), head_, head_ + layout_.head_pegs);
  for (int peg = 0; peg < layout_.tail_pegs; peg++)
    codes.push_back(tail_symbol_[layout_.tails[peg * width_ + place]]);
}

}  // namespace pegwise
