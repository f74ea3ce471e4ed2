#include "exact/bags.hpp"

#include <stdexcept>
#include <unordered_map>

#include "feedback/feedback.hpp"
#include "simd/planes.hpp"

namespace pegwise {
namespace {

u64 sorted_symbols(const u8* code, int pegs) {
  u64 sorted = 0;
  for (int peg = 0; peg < pegs; peg++) {
    int place = 0;
    for (int other = 0; other < pegs; other++) place += code[other] < code[peg] + (other < peg);
    sorted |= u64(code[peg]) << 8 * place;
  }
  return sorted;
}

}  // namespace

Bags::Bags(const Space& space, const Codes& guesses, const Kernels& kernels,
           const std::vector<Id>& secrets)
    : bag_of_(guesses.size()), column_of_(guesses.size()) {
  group(guesses);
  if (starts.back() + SPAN > 1 << 16) throw std::invalid_argument("too many guesses for bags");
  auto code_at = [&](int column) { return guesses[guess_at[column]]; };
  // With no symbols, no counts are laid out.
  planes_ = lay_out({space.pegs, 0}, kernels, int(guess_at.size()), code_at, plane_storage_);
  score(space, guesses, kernels, secrets);
}

void Bags::group(const Codes& guesses) {
  std::unordered_map<u64, int> numbers;
  std::vector<std::vector<Id>> bags;
  for (int id = 0, count = guesses.size(); id < count; id++) {
    const auto [entry, is_new] =
        numbers.try_emplace(sorted_symbols(guesses[id], guesses.pegs), int(bags.size()));
    if (is_new) bags.emplace_back();
    bags[entry->second].push_back(Id(id));
  }
  // Large bags hold the guesses with the most parts, so a scan for those ends sooner.
  std::stable_sort(bags.begin(), bags.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  for (const std::vector<Id>& bag : bags) {
    starts.push_back(int(guess_at.size()));
    for (Id guess : bag) {
      bag_of_[guess] = u16(count_), column_of_[guess] = int(guess_at.size());
      guess_at.push_back(guess);
    }
    guess_at.resize(std::max<int>(guess_at.size(), starts.back() + LEAST_BAG_COLUMNS), bag.back());
    count_++;
  }
  starts.resize(padded(count_) + 1, int(guess_at.size()));
  guess_at.resize(guess_at.size() + SPAN, Id(guess_at.back()));
  for (Id guess : guess_at) bag_at_.push_back(bag_of_[guess]);
  low_bag_at_.assign(bag_at_.begin(), bag_at_.end());
}

void Bags::score(const Space& space, const Codes& guesses, const Kernels& kernels,
                 const std::vector<Id>& secrets) {
  u8 total_by_counts[MAX_SHARED_LABELS] = {};
  for (int shared = 0; shared <= space.pegs; shared++)
    for (int black = 0; black <= shared; black++)
      total_by_counts[Counts{black, shared}.number()] = u8(shared);
  auto code_at = [&](int bag) { return guesses[guess_at[starts[bag]]]; };
  std::vector<u8> storage;
  const Planes planes = lay_out(space, kernels, count_, code_at, storage);
  const std::size_t rows = std::min<std::size_t>(secrets.size(), count_);
  u8* row = aligned(cells_, rows * spread(width()) + BLOCK);  // a kernel reads past a row's end
  totals_.resize(count_);
  for (Id secret : secrets) {
    if (totals(bag_of(secret))) continue;
    kernels.score_row(planes, width(), guesses[secret], space.pegs, total_by_counts, row);
    totals_[bag_of(secret)] = row;
    row += spread(width());
  }
}

}  // namespace pegwise
