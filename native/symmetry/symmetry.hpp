// The ways of moving pegs and renaming symbols that leave a set of secrets as it is.
#pragma once

#include <array>

#include "feedback/demands.hpp"
#include "feedback/feedback.hpp"

namespace pegwise {

// A symmetry as a certificate states it. For each peg, the one whose symbol it takes. Then the
// symbols' new names, once or for each peg.
using Relabelling = std::vector<u8>;

// Some symmetries of one set, and the guesses that they leave worth trying. Any will do: missing
// one costs time and never changes an answer.
class Symmetry {
 public:
  // Knows of no symmetry until `find` is called.
  Symmetry(const Space& space, const Feedback& feedback)
      : space_(space),
        renames_by_peg_(feedback.sees_each_peg_alone() && !space.distinct),
        previous_(space.symbols, NO_SYMBOL) {}

  // Looks for the symmetries of these ascending secrets, and forgets any earlier ones. In hard
  // mode they must keep the demands too, which every secret meets.
  void find(const Codes& secrets, const Demands* demands = nullptr);

  // Whether the guess must be tried. False only if some smaller legal guess cuts the set in the
  // same way, up to symmetry.
  bool is_least(const u8* guess) const;

  // Whether some order of these symbols, one for each peg, might be least.
  bool may_be_least_in_some_order(const u8* symbols) const;

  // Whether none was found, so that every guess is least.
  bool is_trivial() const { return moves_.empty() && !has_twins_ && peg_twin_.empty(); }

  // The symmetries found. They lead from any guess to a least one, or to one that cuts the set just
  // as that does.
  std::vector<Relabelling> generators() const;

  // About how many guesses the twins leave, and what share of those the other symmetries do.
  double count_guesses() const;
  double share_surviving_moves() const { return 1.0 / (moves_.size() + 1); }

  // Calls visit(guess) for each legal guess that is_least, ascending, until that returns false.
  template <class Visit>
  void for_each_guess(Visit visit) const {
    for_each_guess(visit, [](const u8*, int) { return true; });
  }

  // The same, less those that have a start for which may_start(guess, length) is false.
  template <class Visit, class MayStart>
  void for_each_guess(Visit visit, MayStart may_start) const {
    if (space_.listed) {
      for (int i = 0, size = space_.listed->size(); i < size; i++)
        if (const u8* guess = (*space_.listed)[i]; may_start(guess, space_.pegs) && !visit(guess))
          break;
      return;
    }
    u8 guess[MAX_CODE_BYTES] = {}, uses[MAX_SYMBOLS + 1] = {};
    extend(guess, 0, uses, visit, may_start);
  }

 private:
  // A relabelling that moves pegs.
  struct Move {
    std::array<u8, MAX_CODE_BYTES> source;  // the peg whose symbol each peg takes
    std::array<u8, MAX_SYMBOLS> renamed;
  };
  // Stands as the previous twin of a symbol that no least guess holds, since no guess holds this.
  static constexpr int UNWANTED = MAX_SYMBOLS;

  void index_members(const Codes& secrets);
  void find_twins(const Codes& secrets);
  void find_peg_twins(const Codes& secrets);
  void find_moves(const Codes& secrets);
  void try_order(const Codes& secrets, Move& move);
  void try_orders(const Codes& secrets, Move& move, int peg);
  bool preserves(const Codes& secrets, const Move& move) const;
  bool survives_moves(const u8* guess) const;
  Move identity() const;
  int count(int symbol, int peg) const { return counts_[symbol * space_.pegs + peg]; }

  bool has_peg_twin(int symbol, int peg) const {
    return !peg_twin_.empty() && peg_twin_[symbol * space_.pegs + peg] != NO_SYMBOL;
  }

  // Visits the least guesses that start with the first `peg` pegs of `guess`, whose symbols `uses`
  // counts. Returns false once `visit` has.
  template <class Visit, class MayStart>
  bool extend(u8* guess, int peg, u8* uses, Visit& visit, MayStart& may_start) const {
    if (!may_start(guess, peg)) return true;
    if (peg == space_.pegs) return !survives_moves(guess) || visit(guess);
    for (int symbol = 0; symbol < space_.symbols; symbol++) {
      if (peg == 0 && symbol == space_.barred_lead) continue;
      if (space_.distinct && uses[symbol] && symbol != space_.blank) continue;
      if (previous_[symbol] != NO_SYMBOL && !uses[previous_[symbol]]) continue;
      if (has_peg_twin(symbol, peg)) continue;
      guess[peg] = u8(symbol);
      uses[symbol]++;
      if (!extend(guess, peg + 1, uses, visit, may_start)) return false;
      uses[symbol]--;
    }
    return true;
  }

  const Space space_;
  const bool renames_by_peg_;         // where only blacks are told, each peg has names of its own
  const Demands* demands_ = nullptr;  // only while `find` runs
  std::vector<int> counts_;           // how many secrets have each symbol on each peg
  std::vector<bool> is_member_;       // by the number that a code spells; may be empty
  std::vector<u64> peg_hashes_;       // equal for pegs that might take each other's place
  // Twins are symbols that can be swapped. A least guess brings them in in their order.
  std::vector<int> previous_, next_, first_;
  bool has_twins_ = false, is_everything_ = false;
  std::vector<int> peg_twin_;  // a lesser symbol that it can swap with on that peg; may be empty
  std::vector<Move> moves_;
};

// Every code of the space, ascending. There may be at most `most`.
inline Codes all_codes(const Space& space, const Feedback& feedback, int most = INT32_MAX) {
  Codes codes(space.pegs);
  Symmetry(space, feedback).for_each_guess([&](const u8* code) {
    require(most-- > 0, "too many codes");
    codes.push_back(code);
    return true;
  });
  return codes;
}

// The symbols that least guesses for the set can hold. Those that no secret has are all alike.
std::vector<u8> useful_symbols(const Space& guesses, const Codes& set);

}  // namespace pegwise
