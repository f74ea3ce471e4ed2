#include "symmetry/symmetry.hpp"

#include <numeric>

namespace pegwise {

constexpr int MAX_PEGS_FOR_ALL_ORDERS = 5;  // with more, only swaps of two pegs are tried
// A bit for each possible code beats a binary search, unless the set is small or a tiny share.
constexpr int LEAST_INDEXED = 32, MOST_BITS_PER_MEMBER = 256;

std::vector<u8> useful_symbols(const Space& guesses, const Codes& set) {
  bool is_live[MAX_SYMBOLS] = {};
  for (u8 symbol : set.symbols) is_live[symbol] = true;
  std::vector<u8> useful;
  useful.reserve(guesses.symbols);
  for (int symbol = 0, spare = guesses.distinct ? guesses.pegs : 1; symbol < guesses.symbols;
       symbol++)
    if (is_live[symbol] || !guesses.is_renamable(symbol) || spare-- > 0)
      useful.push_back(u8(symbol));
  return useful;
}

void Symmetry::find(const Codes& secrets, const Demands* demands) {
  assert(secrets.pegs == space_.pegs && secrets.ascends());
  if (space_.listed) return;
  demands_ = demands;
  counts_.assign(space_.symbols * space_.pegs, 0);
  for (int i = 0, size = secrets.size(); i < size; i++)
    for (int peg = 0; peg < space_.pegs; peg++) counts_[secrets[i][peg] * space_.pegs + peg]++;
  index_members(secrets);
  find_twins(secrets);
  if (renames_by_peg_) find_peg_twins(secrets);
  find_moves(secrets);
}

Symmetry::Move Symmetry::identity() const {
  Move move;
  std::iota(move.source.begin(), move.source.end(), 0);
  std::iota(move.renamed.begin(), move.renamed.end(), 0);
  return move;
}

// Makes it quick to ask whether a code is in the set.
void Symmetry::index_members(const Codes& secrets) {
  const u64 most_bits = u64{MOST_BITS_PER_MEMBER} * secrets.size();
  u64 numbers = 1;
  for (int peg = 0; peg < space_.pegs && numbers <= most_bits; peg++) numbers *= space_.symbols;
  is_member_.clear();
  is_everything_ = numbers == u64(secrets.size());
  if (is_everything_ || secrets.size() < LEAST_INDEXED || numbers > most_bits) return;
  is_member_.resize(numbers);
  for (int i = 0, size = secrets.size(); i < size; i++) {
    u64 number = 0;
    for (int peg = 0; peg < space_.pegs; peg++) number = number * space_.symbols + secrets[i][peg];
    is_member_[number] = true;
  }
}

// Whether the move maps the set onto itself, and any demands too.
bool Symmetry::preserves(const Codes& secrets, const Move& move) const {
  const int pegs = space_.pegs, symbols = space_.symbols;
  if (demands_ &&
      !(demands_->relabelled(move.source.data(), move.renamed.data(), pegs) == *demands_))
    return false;
  if (is_everything_) return true;
  const bool is_indexed = !is_member_.empty();
  u8 image[MAX_CODE_BYTES];
  for (const u8 *secret = secrets[0], *end = secrets[secrets.size()]; secret < end;
       secret += pegs) {
    u64 number = 0;
    for (int peg = 0; peg < pegs; peg++)
      number = number * symbols + (image[peg] = move.renamed[secret[move.source[peg]]]);
    if (is_indexed ? !is_member_[number]
                   : !std::equal(image, image + pegs, secret) && secrets.find(image) < 0)
      return false;
  }
  return true;
}

// Chains each symbol to the last one before it that it can be swapped with.
void Symmetry::find_twins(const Codes& secrets) {
  const int pegs = space_.pegs;
  previous_.assign(space_.symbols, NO_SYMBOL);
  next_.assign(space_.symbols, NO_SYMBOL);
  first_.resize(space_.symbols);
  has_twins_ = false;
  for (int symbol = 0; symbol < space_.symbols; symbol++) {
    first_[symbol] = symbol;
    if (!space_.is_renamable(symbol)) continue;
    const int* own = &counts_[symbol * pegs];
    bool dead = std::all_of(own, own + pegs, [](int count) { return count == 0; });
    for (int other = symbol - 1; other >= 0; other--) {
      if (next_[other] != NO_SYMBOL || previous_[other] == UNWANTED ||
          !space_.is_renamable(other) || !std::equal(own, own + pegs, &counts_[other * pegs]))
        continue;
      if (!dead) {
        Move swap = identity();
        std::swap(swap.renamed[symbol], swap.renamed[other]);
        if (!preserves(secrets, swap)) continue;
      }
      has_twins_ = true;
      first_[symbol] = first_[other];
      // Where guesses may repeat a symbol, one that no secret holds stands in for all such.
      if (dead && !space_.distinct)
        previous_[symbol] = UNWANTED;
      else
        previous_[symbol] = other, next_[other] = symbol;
      break;
    }
  }
}

// The same for swaps on one peg alone.
void Symmetry::find_peg_twins(const Codes& secrets) {
  const int pegs = space_.pegs;
  peg_twin_.assign(space_.symbols * pegs, NO_SYMBOL);
  auto can_swap = [&](int peg, int symbol, int other) {
    u8 image[MAX_CODE_BYTES];
    for (int i = 0, left = count(symbol, peg); left; i++) {
      if (secrets[i][peg] != symbol) continue;
      std::copy_n(secrets[i], pegs, image);
      image[peg] = u8(other), left--;
      if (secrets.find(image) < 0) return false;
    }
    return true;
  };
  for (int peg = 0; peg < pegs; peg++)
    for (int symbol = 0; symbol < space_.symbols; symbol++)
      for (int other = 0; other < symbol && !has_peg_twin(symbol, peg); other++)
        if (space_.is_renamable(symbol) && space_.is_renamable(other) &&
            !has_peg_twin(other, peg) && count(symbol, peg) == count(other, peg) &&
            can_swap(peg, symbol, other))
          peg_twin_[symbol * pegs + peg] = other;
}

// Lists the orders of the pegs that some renaming makes a symmetry.
void Symmetry::find_moves(const Codes& secrets) {
  moves_.clear();
  peg_hashes_.assign(space_.pegs, 0);
  for (int symbol = 0; symbol < space_.symbols; symbol++)
    for (int peg = 0; peg < space_.pegs; peg++) peg_hashes_[peg] += stir(count(symbol, peg));
  Move move = identity();
  if (space_.pegs <= MAX_PEGS_FOR_ALL_ORDERS)
    return try_orders(secrets, move, space_.first_movable_peg());
  for (int a = space_.first_movable_peg(); a < space_.pegs; a++)
    for (int b = a + 1; b < space_.pegs; b++) {
      if (peg_hashes_[a] != peg_hashes_[b]) continue;
      std::swap(move.source[a], move.source[b]);
      try_order(secrets, move);
      std::swap(move.source[a], move.source[b]);
    }
}

// Tries each order of the pegs from `peg` on, but for the one that moves none.
void Symmetry::try_orders(const Codes& secrets, Move& move, int peg) {
  if (peg == space_.pegs) {
    if (!std::is_sorted(move.source.begin(), move.source.begin() + peg)) try_order(secrets, move);
    return;
  }
  for (int other = peg; other < space_.pegs; other++) {
    if (peg_hashes_[move.source[other]] != peg_hashes_[peg]) continue;
    std::swap(move.source[peg], move.source[other]);
    try_orders(secrets, move, peg + 1);
    std::swap(move.source[peg], move.source[other]);
  }
}

// Completes an order of the pegs with a renaming under which the counts match, if there is one.
void Symmetry::try_order(const Codes& secrets, Move& move) {
  bool taken[MAX_SYMBOLS] = {};
  for (int from = 0; from < space_.symbols; from++) {
    auto fits = [&](int to) {
      if (taken[to] || (to != from && !(space_.is_renamable(to) && space_.is_renamable(from))))
        return false;
      for (int peg = 0; peg < space_.pegs; peg++)
        if (count(to, peg) != count(from, move.source[peg])) return false;
      return true;
    };
    int to = 0;
    while (to < space_.symbols && !fits(to)) to++;
    if (to == space_.symbols) return;
    taken[to] = true;
    move.renamed[from] = u8(to);
  }
  if (preserves(secrets, move)) moves_.push_back(move);
}

std::vector<Relabelling> Symmetry::generators() const {
  const int pegs = space_.pegs, symbols = space_.symbols;
  std::vector<Relabelling> found;
  auto add = [&](const Move& move, int lists) {
    Relabelling& own = found.emplace_back(move.source.begin(), move.source.begin() + pegs);
    while (lists--) own.insert(own.end(), move.renamed.begin(), move.renamed.begin() + symbols);
    return &own[pegs];
  };
  for (const Move& move : moves_) add(move, 1);
  for (int symbol = 0; symbol < symbols; symbol++) {
    if (const int twin = previous_[symbol]; twin != NO_SYMBOL && twin != UNWANTED) {
      u8* names = add(identity(), 1);
      std::swap(names[symbol], names[twin]);
    }
    for (int peg = 0; peg < pegs; peg++) {
      if (!has_peg_twin(symbol, peg)) continue;
      u8* names = add(identity(), pegs) + peg * symbols;
      std::swap(names[symbol], names[peg_twin_[symbol * pegs + peg]]);
    }
  }
  return found;
}

// Deals the pegs out to one family of twins after another. ways[n] counts the deals of n pegs.
double Symmetry::count_guesses() const {
  if (space_.listed) return space_.listed->size();
  const int pegs = space_.pegs;
  double ways[MAX_CODE_BYTES + 1] = {1};
  for (int symbol = 0; symbol < space_.symbols; symbol++) {
    if (previous_[symbol] != NO_SYMBOL) continue;
    int twins = 1;
    for (int next = symbol; has_twins_ && (next = next_[next]) != NO_SYMBOL;) twins++;
    twins = std::min(twins, pegs);
    const bool repeats = !space_.distinct || symbol == space_.blank;
    // by_used[k]: the fillings of n pegs that use the first k twins.
    double by_used[MAX_CODE_BYTES + 1] = {1}, fillings[MAX_CODE_BYTES + 1] = {1};
    for (int n = 1; n <= pegs; n++) {
      for (int k = twins; k > 0; k--)
        fillings[n] += by_used[k] = by_used[k - 1] + repeats * k * by_used[k];
      by_used[0] = 0;
    }
    for (int n = pegs; n > 0; n--) {
      double choices = 1;
      for (int own = 1; own <= n; own++) {
        choices = choices * (n - own + 1) / own;
        ways[n] += choices * fillings[own] * ways[n - own];
      }
    }
  }
  return ways[pegs];
}

bool Symmetry::is_least(const u8* guess) const {
  assert(*std::max_element(guess, guess + space_.pegs) < space_.symbols);
  for (int peg = 0; peg < space_.pegs; peg++) {
    if (has_peg_twin(guess[peg], peg)) return false;
    int previous = previous_[guess[peg]];
    if (previous != NO_SYMBOL && std::find(guess, guess + peg, previous) == guess + peg)
      return false;
  }
  return survives_moves(guess);
}

bool Symmetry::may_be_least_in_some_order(const u8* symbols) const {
  const u8* const end = symbols + space_.pegs;
  return !has_twins_ || std::all_of(symbols, end, [&](u8 symbol) {
    return previous_[symbol] == NO_SYMBOL || std::find(symbols, end, previous_[symbol]) != end;
  });
}

// Whether no move turns the guess into a smaller one.
bool Symmetry::survives_moves(const u8* guess) const {
  for (const Move& move : moves_) {
    // The image, with twins renamed in order of arrival. So far it equals the guess.
    u8 moved[MAX_CODE_BYTES];
    for (int peg = 0; peg < space_.pegs; peg++) {
      moved[peg] = move.renamed[guess[move.source[peg]]];
      int before = 0, symbol = first_[moved[peg]];
      while (moved[before] != moved[peg]) before++;
      if (before < peg)
        symbol = guess[before];
      else
        for (int i = 0; i < peg; i++)
          if (guess[i] == symbol && next_[symbol] != NO_SYMBOL) symbol = next_[symbol];
      if (symbol < guess[peg]) return false;
      if (symbol > guess[peg]) break;
    }
  }
  return true;
}

}  // namespace pegwise
