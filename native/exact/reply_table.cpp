#include "exact/reply_table.hpp"

#include <numeric>
#include <random>
#include <stdexcept>

#include "symmetry/symmetry.hpp"

namespace pegwise {
namespace {

std::size_t count_numbers(const Space& space) {
  std::size_t count = 1;
  for (int peg = 0; peg < space.pegs; peg++) count *= space.symbols;
  return count;
}

Codes all_guesses(const Space& space) {
  if (space.pegs > MAX_ROW_PEGS) throw std::invalid_argument("too many pegs");
  Codes guesses(space.pegs);
  Symmetry(space).for_each_guess([&](const u8* guess) {
    if (guesses.size() == MAX_GUESSES) throw std::invalid_argument("too many guesses");
    guesses.push_back(guess);
    return true;
  });
  return guesses;
}

}  // namespace

ReplyTable::ReplyTable(const Space& space_, const Codes& secret_codes, const Kernels& kernels_)
    : space(space_),
      guesses(all_guesses(space)),
      kernels(kernels_),
      labels(guesses),
      losing(labels.losing),
      width(padded(guesses.size())),
      row(guesses.size()),
      cells_(std::size_t(secret_codes.size()) * spread(width)),
      ids_(count_numbers(space) * sizeof(Id)) {
  std::vector<Id> ids(guesses.size());
  std::iota(ids.begin(), ids.end(), 0);
  planes_ = lay_out(ids.data(), guesses.size(), plane_storage_);
  std::mt19937_64 random;
  for (Id id : ids) {
    keys_.push_back({random(), random()});
    id_by_number(guesses[id]) = id;
  }
  for (int i = 0; i < secret_codes.size(); i++) secrets.push_back(id_of(secret_codes[i]));
  for (std::size_t i = 0; i < secrets.size(); i++)
    row[secrets[i]] = cells_.data() + std::size_t(i) * spread(width);
}

Id& ReplyTable::id_by_number(const u8* code) const {
  std::size_t number = 0;
  for (int peg = 0; peg < space.pegs; peg++) number = number * space.symbols + code[peg];
  return reinterpret_cast<Id*>(ids_.data())[number];
}

Id ReplyTable::id_of(const u8* code) const {
  const u8* end = code + space.pegs;
  if (*std::max_element(code, end) >= space.symbols ||
      !std::equal(code, end, guesses[id_by_number(code)]))
    throw std::invalid_argument("not a legal guess");
  return id_by_number(code);
}

Planes ReplyTable::lay_out(const Id* ids, int count, std::vector<u8>& storage) const {
  const u8* codes = guesses[0];
  auto code_at = [=, pegs = space.pegs](int i) { return codes + ids[i] * pegs; };
  return pegwise::lay_out(space, kernels, count, code_at, storage);
}

void ReplyTable::score_row(Planes planes, int columns, Id secret, u8* out) const {
  kernels.score_row(planes, columns, guesses[secret], space.pegs, labels.by_number.data(), out);
}

void ReplyTable::fill_rows(int begin, int end) {
  for (int i = begin; i < end; i++)
    score_row(planes_, width, secrets[i], cells_.data() + std::size_t(i) * spread(width));
}

// Orders the pegs and symbols by how often each symbol stands on each peg, which no relabelling
// changes, and hashes the relabelled set. A tie may fall either way: that only costs a memo hit.
template <int PEGS>
Key ReplyTable::shape_key_of(Set set) const {
  const int symbols = space.symbols;
  const u8* codes = guesses[0];
  u32 counts[MAX_SYMBOLS][PEGS];
  std::fill_n(counts[0], symbols * PEGS, 0);
  for (Id id : set)
    for (int peg = 0; peg < PEGS; peg++) counts[codes[id * PEGS + peg]][peg]++;

  u32 peg_mark[PEGS] = {};
  for (int symbol = 0; symbol < symbols; symbol++) {
    u32 spread = 0;
    for (u32 count : counts[symbol]) spread += count * (count + 77);
    for (int peg = 0; peg < PEGS; peg++) {
      u32 mixed = (counts[symbol][peg] * 0x9e3779b1 + spread) * 0x85ebca6b;
      peg_mark[peg] += mixed ^ mixed >> 15;
    }
  }
  const int fixed = space.first_movable_peg();
  u32 power[PEGS] = {1}, place_value[PEGS], salt[PEGS];
  for (int i = 1; i < PEGS; i++) power[i] = power[i - 1] * symbols;
  for (int peg = 0; peg < PEGS; peg++) {
    int place = peg < fixed ? peg : fixed;
    for (int other = fixed; other < PEGS && peg >= fixed; other++)
      place += peg_mark[other] < peg_mark[peg] + u64(other < peg);
    place_value[peg] = power[PEGS - 1 - place];
    salt[peg] = u32(stir(place + 1));
  }

  int marks[MAX_SYMBOLS], renamable = 0;
  u8 names[MAX_SYMBOLS], renamed[MAX_SYMBOLS];
  for (int symbol = 0; symbol < symbols; symbol++) {
    renamed[symbol] = u8(symbol);
    if (!space.is_renamable(symbol)) continue;
    u32 mark = 0;
    for (int peg = 0; peg < PEGS; peg++) mark += counts[symbol][peg] * salt[peg];
    marks[renamable] = int((mark >> 1 & ~255u) | symbol);
    names[renamable++] = u8(symbol);
  }
  for (int i = 0; i < renamable; i++) {
    int rank = 0;
    for (int other = 0; other < renamable; other++) rank += marks[other] < marks[i];
    renamed[names[i]] = names[rank];
  }

  const Id* ids = reinterpret_cast<const Id*>(ids_.data());
  Key key{};
  for (Id id : set) {
    u32 number = 0;
    for (int peg = 0; peg < PEGS; peg++)
      number += renamed[codes[id * PEGS + peg]] * place_value[peg];
    key += keys_[ids[number]];
  }
  return key;
}

Key ReplyTable::shape_key(Set set) const {
  static constexpr Key (ReplyTable::* BY_PEGS[])(Set) const = {
      &ReplyTable::shape_key_of<1>, &ReplyTable::shape_key_of<2>, &ReplyTable::shape_key_of<3>,
      &ReplyTable::shape_key_of<4>, &ReplyTable::shape_key_of<5>, &ReplyTable::shape_key_of<6>,
      &ReplyTable::shape_key_of<7>, &ReplyTable::shape_key_of<8>};
  return (this->*BY_PEGS[space.pegs - 1])(set);
}

}  // namespace pegwise
