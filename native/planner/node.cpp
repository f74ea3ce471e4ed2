#include "planner/node.hpp"

namespace pegwise {
namespace {

constexpr int WORK_TO_TEST_A_PROBE = 3, WORK_TO_LAY_OUT_A_PROBE = 8;

// Calls green(peg) for each green that the guess earns against the secret, and copy(symbol, n) for
// the nth copy of each symbol that is marked green or yellow.
template <class Green, class Copy>
void for_each_mark(const u8* secret, const u8* guess, int pegs, Green green, Copy copy) {
  for (int peg = 0; peg < pegs; peg++) {
    if (guess[peg] == secret[peg]) green(peg);
    const int nth = int(std::count(guess, guess + peg + 1, guess[peg]));
    if (nth <= std::count(secret, secret + pegs, guess[peg])) copy(guess[peg], nth);
  }
}

}  // namespace

const GuessPool& Node::probes(Stakes& stakes) const {
  if (probes_) return *probes_;
  const GuessPool& wider = parent_->probes(stakes);
  if (!stakes.hard || !wider.size()) return *(probes_ = &wider);
  std::vector<u8> is_legal(wider.size(), true);
  const auto [pegs, counts, stride] = wider.planes;
  u8* const legal = is_legal.data();
  const int size = wider.size();
  auto green = [&, pegs = pegs, stride = stride](int peg) {
    const u8 *plane = pegs + std::size_t(peg) * stride, symbol = guess_[peg];
    for (int i = 0; i < size; i++) legal[i] &= plane[i] == symbol;
  };
  auto copy = [&, counts = counts, stride = stride](int symbol, u8 nth) {
    const u8* plane = counts + std::size_t(symbol) * stride;
    for (int i = 0; i < size; i++) legal[i] &= plane[i] >= nth;
  };
  // Every member earns the same marks.
  for_each_mark(members->code, guess_, stakes.space.pegs, green, copy);
  std::vector<const u8*> codes;
  for (int i = 0; i < size; i++)
    if (legal[i]) codes.push_back(wider.codes[i]);
  stakes.spend(WORK_TO_TEST_A_PROBE * size / 2 + WORK_TO_LAY_OUT_A_PROBE * codes.size());
  if (int(codes.size()) == size) return *(probes_ = &wider);
  own_probes_ = std::make_shared<GuessPool>(stakes, std::move(codes));
  return *(probes_ = own_probes_.get());
}

u64 Node::hash_of_demands(const Stakes& stakes) const {
  if (!stakes.hard) return 0;
  // Any member has all that was demanded, so each demand is one of its pegs or one of its copies.
  const u8* secret = members->code;
  const int pegs = stakes.space.pegs;
  u32 greens = 0, copies = 0;
  auto green = [&](int peg) { greens |= 1u << peg; };
  auto copy = [&](int symbol, int nth) {
    for (int peg = 0; peg < pegs; peg++)
      if (secret[peg] == symbol && !--nth) copies |= 1u << peg;
  };
  for (const Node* node = this; node->parent_; node = node->parent_)
    for_each_mark(secret, node->guess_, pegs, green, copy);
  return stir((u64(greens) << MAX_CODE_BYTES | copies) + GOLDEN_STEP);
}

}  // namespace pegwise
