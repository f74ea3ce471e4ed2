#include "planner/node.hpp"

namespace pegwise {
namespace {

// Work, in about nanoseconds.
constexpr int WORK_TO_TEST_A_PROBE = 2, WORK_TO_LAY_OUT_A_PROBE = 8;

// The guesses of the pool that meet the demands.
std::vector<const u8*> meeting(const Demands& demands, const GuessPool& pool, int pegs) {
  const int size = pool.size();
  const std::size_t stride = pool.planes.stride;
  std::vector<u8> is_legal(size, true);
  u8* const legal = is_legal.data();
  for (int at = 0; at < pegs; at++) {
    if (const u8 green = demands.greens[at]; green != Demands::NONE) {
      const u8* symbols = pool.planes.pegs + at * stride;
      for (int i = 0; i < size; i++) legal[i] &= symbols[i] == green;
    }
    if (const u8 symbol = demands.copies[at]; symbol != Demands::NONE) {
      const u8* counts = pool.planes.counts + symbol * stride;
      const u8 least = u8(std::count(demands.copies.begin(), demands.copies.end(), symbol));
      for (int i = 0; i < size; i++) legal[i] &= counts[i] >= least;
    }
  }
  std::vector<const u8*> codes;
  for (int i = 0; i < size; i++)
    if (legal[i]) codes.push_back(pool.codes[i]);
  return codes;
}

}  // namespace

const GuessPool& Node::probes(Stakes& stakes) const {
  if (probes_) return *probes_;
  const GuessPool& wider = parent_->probes(stakes);
  if (!stakes.hard || !wider.size()) return *(probes_ = &wider);
  const int pegs = stakes.space.pegs;
  std::vector<const u8*> codes = meeting(demands(pegs), wider, pegs);
  stakes.spend(WORK_TO_TEST_A_PROBE * wider.size() + WORK_TO_LAY_OUT_A_PROBE * codes.size());
  if (int(codes.size()) == wider.size()) return *(probes_ = &wider);
  own_probes_ = std::make_shared<GuessPool>(stakes, std::move(codes));
  return *(probes_ = own_probes_.get());
}

Demands Node::demands(int pegs) const {
  return parent_ ? parent_->demands(pegs).after(guess_, members->code, pegs) : Demands();
}

u64 Node::hash_of_demands(const Stakes& stakes) const {
  return stakes.hard ? demands(stakes.space.pegs).hash(stakes.space.pegs, 0) : 0;
}

}  // namespace pegwise
