#include "exact/bags.hpp"

#include <set>
#include <unordered_map>

#include "feedback/labels.hpp"
#include "simd/planes.hpp"

namespace pegwise {
namespace {

// All found by timing.
constexpr int LEAST_PEGS = 4, LEAST_BAGS = 16, LEAST_GUESSES_PER_BAG = 6;

// The number of ways to choose k things of n.
double binomial(int n, int k) { return k ? binomial(n - 1, k - 1) * n / k : 1; }

// A code's bag as a number: its symbols in ascending order, one to a byte.
u64 sorted_symbols(const u8* code, int pegs) {
  u64 sorted = 0;
  for (int peg = 0; peg < pegs; peg++) {
    int place = 0;
    for (int other = 0; other < pegs; other++) place += code[other] < code[peg] + (other < peg);
    sorted |= u64(code[peg]) << 8 * place;
  }
  return sorted;
}

// How many bags the space has, not minding a barred first symbol.
double bags_in(const Space& space) {
  if (space.listed) {
    std::set<u64> bags;
    for (int i = 0; i < space.listed->size(); i++)
      bags.insert(sorted_symbols((*space.listed)[i], space.pegs));
    return double(bags.size());
  }
  if (!space.distinct) return binomial(space.symbols + space.pegs - 1, space.pegs);
  if (space.blank == NO_SYMBOL) return binomial(space.symbols, space.pegs);
  double bags = 0;
  for (int filled = 0; filled <= space.pegs; filled++) bags += binomial(space.symbols - 1, filled);
  return bags;
}

}  // namespace

bool bags_are_valid(const Feedback& feedback, int pegs) {
  return SharedLabels::suit(feedback, pegs) && feedback.is_black_and_white();
}

int count_fitting_bags(const Space& guesses, double size, const Feedback& feedback) {
  if (!bags_are_valid(feedback, guesses.pegs) || guesses.pegs < LEAST_PEGS) return 0;
  const double bags = bags_in(guesses), padding = (LEAST_BAG_COLUMNS - 1) * bags + SPAN;
  return size + padding <= MAX_GUESSES ? int(bags) : 0;
}

int count_bags(const Space& guesses, double size, const Feedback& feedback) {
  const int bags = count_fitting_bags(guesses, size, feedback);
  return bags >= LEAST_BAGS && bags * LEAST_GUESSES_PER_BAG <= size ? bags : 0;
}

Bags::Bags(const Space& space, const Codes& guesses, const Kernels& kernels,
           const std::vector<Id>& secrets)
    : bag_of_(guesses.size()), column_of_(guesses.size()) {
  group(guesses);
  require(last_span() + SPAN - 1 <= MAX_GUESSES, "too many guesses for bags");
  auto code_at = [&](int column) { return guesses[guess_at[column]]; };
  // With no symbols, no counts are laid out.
  planes_ = lay_out({space.pegs, 0}, kernels, int(guess_at.size()), code_at, plane_storage_);
  score_totals(space, guesses, kernels, secrets);
}

// Gives each guess its bag and its column.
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

// Fills a row of totals for each bag that holds a secret.
void Bags::score_totals(const Space& space, const Codes& guesses, const Kernels& kernels,
                        const std::vector<Id>& secrets) {
  u8 total_by_counts[MAX_SHARED_LABELS] = {};
  for (int shared = 0; shared <= space.pegs; shared++)
    for (int black = 0; black <= shared; black++)
      total_by_counts[Counts{black, shared}.number()] = u8(shared);
  auto code_at = [&](int bag) { return guesses[guess_at[starts[bag]]]; };
  std::vector<u8> storage;
  const Planes planes = lay_out(space, kernels, count_, code_at, storage);
  const std::size_t rows = std::min<std::size_t>(secrets.size(), count_);
  // A kernel reads past a row's end.
  u8* row = aligned_room(cells_, rows * odd_stride(width()) + STRIP);
  totals_.resize(count_);
  for (Id secret : secrets) {
    if (totals(bag_of(secret))) continue;
    kernels.score_row(planes, width(), guesses[secret], space.pegs, total_by_counts, row);
    totals_[bag_of(secret)] = row;
    row += odd_stride(width());
  }
}

}  // namespace pegwise
