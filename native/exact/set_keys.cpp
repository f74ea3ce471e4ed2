#include "exact/set_keys.hpp"

#include <map>

#include "simd/kernels.hpp"

namespace pegwise {
namespace {

// Any well-mixing numbers would do, but saved journals hold keys: see JOURNAL_VERSION.
constexpr u32 FIRST_MIXER = 0x9e3779b1, SECOND_MIXER = 0x85ebca6b, COUNT_OFFSET = 77;

// How many numbers the codes of the space can spell, with their symbols as digits.
std::size_t count_numbers(const Space& space) {
  std::size_t count = 1;
  for (int peg = 0; peg < space.pegs; peg++) count *= space.symbols;
  return count;
}

// Two outputs of the generator SplitMix64. Working them out is quicker than reading a table.
Key key_of_name(u64 name) {
  const u64 state = (2 * name + 1) * GOLDEN_STEP;
  return {stir(state), stir(state + GOLDEN_STEP)};
}

}  // namespace

SetKeys::SetKeys(const Space& space, const Feedback& feedback, const Codes& guesses)
    : space_(space), guesses_(guesses) {
  require(space.listed || space.pegs <= MAX_ROW_PEGS, "too many pegs");
  static constexpr Key (SetKeys::* BY_PEGS[])(Set, u8*) const = FOR_EACH_LENGTH(&SetKeys::by_shape);
  method_ = space.listed                                        ? &SetKeys::by_members
            : feedback.sees_each_peg_alone() && !space.distinct ? &SetKeys::by_shape_of_each_peg
                                                                : BY_PEGS[space.pegs - 1];
  if (!feedback.ignores_order()) return;
  // Swapping two anagrams then changes no reply, so it matters only how many a set has.
  first_anagram_.resize(space.listed ? guesses.size() : count_numbers(space));
  std::map<std::vector<u8>, Id> by_bag;
  for (int id = 0, count = guesses.size(); id < count; id++) {
    std::vector<u8> bag(guesses[id], guesses[id + 1]);
    std::size_t number = 0;
    for (u8 symbol : bag) number = number * space.symbols + symbol;
    std::sort(bag.begin(), bag.end());
    first_anagram_[space.listed ? id : number] = by_bag.emplace(bag, id).first->second;
  }
}

int SetKeys::relabelling_size() const {
  const int lists = method_ == &SetKeys::by_shape_of_each_peg ? space_.pegs : 1;
  return space_.listed ? 0 : space_.pegs + lists * space_.symbols;
}

inline Key SetKeys::of_code(u32 number) const {
  return key_of_name(first_anagram_.empty() ? number : first_anagram_[number]);
}

// The key of the set as it stands.
Key SetKeys::by_members(Set set, u8*) const {
  Key key{};
  for (Id id : set) key += of_code(id);
  return key;
}

// The key of the set in a standard form. Orders the pegs and symbols by how often each symbol
// stands on each peg, which no relabelling changes, and hashes the relabelled set. A tie may fall
// either way: that only costs a memo hit.
template <int PEGS>
Key SetKeys::by_shape(Set set, u8* standard) const {
  const int symbols = space_.symbols;
  const u8* codes = guesses_[0];
  u32 counts[MAX_SYMBOLS][PEGS];
  std::fill_n(counts[0], symbols * PEGS, 0);
  for (Id id : set)
    for (int peg = 0; peg < PEGS; peg++) counts[codes[id * PEGS + peg]][peg]++;

  u32 peg_hash[PEGS] = {};
  for (int symbol = 0; symbol < symbols; symbol++) {
    u32 profile = 0;
    for (u32 count : counts[symbol]) profile += count * (count + COUNT_OFFSET);
    for (int peg = 0; peg < PEGS; peg++) {
      u32 mixed = (counts[symbol][peg] * FIRST_MIXER + profile) * SECOND_MIXER;
      peg_hash[peg] += mixed ^ mixed >> 15;
    }
  }
  const int fixed = space_.first_movable_peg();
  u32 power[PEGS] = {1}, place_value[PEGS], salt[PEGS];
  for (int i = 1; i < PEGS; i++) power[i] = power[i - 1] * symbols;
  for (int peg = 0; peg < PEGS; peg++) {
    int place = peg < fixed ? peg : fixed;
    for (int other = fixed; other < PEGS && peg >= fixed; other++)
      place += peg_hash[other] < peg_hash[peg] + u64(other < peg);
    place_value[peg] = power[PEGS - 1 - place];
    salt[peg] = u32(stir(place + 1));
    if (standard) standard[peg] = u8(place);
  }

  int hashes[MAX_SYMBOLS], renamable = 0;
  u8 names[MAX_SYMBOLS], renamed[MAX_SYMBOLS];
  for (int symbol = 0; symbol < symbols; symbol++) {
    renamed[symbol] = u8(symbol);
    if (!space_.is_renamable(symbol)) continue;
    u32 hash = 0;
    for (int peg = 0; peg < PEGS; peg++) hash += counts[symbol][peg] * salt[peg];
    hashes[renamable] = int((hash >> 1 & ~u32{MAX_BYTE}) | symbol);
    names[renamable++] = u8(symbol);
  }
  for (int i = 0; i < renamable; i++) {
    int rank = 0;
    for (int other = 0; other < renamable; other++) rank += hashes[other] < hashes[i];
    renamed[names[i]] = names[rank];
  }
  if (standard) std::copy_n(renamed, symbols, standard + PEGS);

  auto& worth = counts;  // what each symbol on each peg adds to the relabelled code's number
  for (int symbol = 0; symbol < symbols; symbol++)
    for (int peg = 0; peg < PEGS; peg++) worth[symbol][peg] = renamed[symbol] * place_value[peg];
  Key key{};
  for (Id id : set) {
    u32 number = 0;
    for (int peg = 0; peg < PEGS; peg++) number += worth[codes[id * PEGS + peg]][peg];
    key += of_code(number);
  }
  return key;
}

// The same where each peg has names of its own. Counts alone often tie there, so a symbol is also
// known by the company that it keeps.
Key SetKeys::by_shape_of_each_peg(Set set, u8* standard) const {
  constexpr int ROUNDS = 2;
  const int pegs = space_.pegs, symbols = space_.symbols, fixed = space_.first_movable_peg();
  u32 hashes[MAX_ROW_PEGS][MAX_SYMBOLS], finer[MAX_ROW_PEGS][MAX_SYMBOLS];
  u32 peg_hash[MAX_ROW_PEGS] = {};
  auto mixed = [](u32 value) { return value *= FIRST_MIXER, (value ^ value >> 15) * SECOND_MIXER; };
  for (int peg = 0; peg < pegs; peg++) std::fill_n(finer[peg], symbols, 0);
  for (Id id : set)
    for (int peg = 0; peg < pegs; peg++) finer[peg][guesses_[id][peg]]++;
  for (int round = 0; round <= ROUNDS; round++) {
    for (int peg = 0; peg < pegs; peg++) {
      for (int symbol = 0; symbol < symbols; symbol++) peg_hash[peg] += mixed(finer[peg][symbol]);
      for (int symbol = 0; symbol < symbols; symbol++)
        hashes[peg][symbol] = mixed(finer[peg][symbol] + peg_hash[peg]);
    }
    if (round == ROUNDS) break;
    for (Id id : set) {
      const u8* code = guesses_[id];
      u32 company = 0;
      for (int peg = 0; peg < pegs; peg++) company += hashes[peg][code[peg]];
      for (int peg = 0; peg < pegs; peg++) finer[peg][code[peg]] += mixed(company);
    }
  }

  u8 names[MAX_SYMBOLS];
  int renamable = 0;
  for (int symbol = 0; symbol < symbols; symbol++)
    if (space_.is_renamable(symbol)) names[renamable++] = u8(symbol);
  auto& worth = finer;  // what each symbol on each peg adds to the relabelled code's number
  for (int peg = 0; peg < pegs; peg++) {
    u32 place_value = 1, place = 0;
    for (int other = 0; other < pegs; other++)
      if (other >= fixed && (peg < fixed || peg_hash[other] < peg_hash[peg] + u64(other < peg)))
        place_value *= symbols, place++;
    for (int symbol = 0; symbol < symbols; symbol++) worth[peg][symbol] = symbol * place_value;
    for (int i = 0; i < renamable; i++) {
      int rank = 0;
      for (int other = 0; other < renamable; other++)
        rank += hashes[peg][names[other]] < hashes[peg][names[i]] + u64(other < i);
      worth[peg][names[i]] = names[rank] * place_value;
    }
    if (!standard) continue;
    standard[peg] = u8(place);
    for (int symbol = 0; symbol < symbols; symbol++)
      standard[pegs + peg * symbols + symbol] = u8(worth[peg][symbol] / place_value);
  }
  Key key{};
  for (Id id : set) {
    u32 number = 0;
    for (int peg = 0; peg < pegs; peg++) number += worth[peg][guesses_[id][peg]];
    key += of_code(number);
  }
  return key;
}

}  // namespace pegwise
