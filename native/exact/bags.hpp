// The guesses, grouped by their bags of symbols. Blacks and whites together depend on nothing else.
#pragma once

#include "exact/set_keys.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

// Where bags are used is decided by these three alone. `size` is the number of guesses.

// Whether the bounds on bags are valid: the reply must be blacks and whites, in shared labels.
bool bags_are_valid(const Feedback& feedback, int pegs);
// About how many bags the guesses have, or zero if bags are not valid, do not fit or save nothing.
int count_fitting_bags(const Space& guesses, double size, const Feedback& feedback);
// The same for the exact search, where they must also be quicker than a reply table.
int count_bags(const Space& guesses, double size, const Feedback& feedback);

// The guesses bag by bag, and the total that each secret has with each bag.
class Bags {
 public:
  Bags(const Space& space, const Codes& guesses, const Kernels& kernels,
       const std::vector<Id>& secrets);

  int width() const { return int(starts.size()) - 1; }  // the bags, padded with empty ones
  int bag_of(Id guess) const { return bag_of_[guess]; }
  int column_of(Id guess) const { return column_of_[guess]; }

  // For a secret's bag: its total with each bag.
  const u8* totals(int bag) const { return totals_[bag]; }

  // The columns are the guesses, bag by bag. Copies of a guess pad a small bag, and the end.
  BagColumns columns() const { return {planes_, bag_at_.data(), low_bag_at_.data()}; }
  bool is_copy(int column) const { return column && guess_at[column] == guess_at[column - 1]; }
  int last_span() const { return int(guess_at.size()) - SPAN; }  // which holds only copies

  std::vector<Id> guess_at;  // each column
  std::vector<int> starts;   // each bag's first column

 private:
  void group(const Codes& guesses);
  void score_totals(const Space& space, const Codes& guesses, const Kernels& kernels,
                    const std::vector<Id>& secrets);

  int count_ = 0;
  std::vector<u16> bag_of_, bag_at_;
  std::vector<int> column_of_;
  std::vector<const u8*> totals_;
  std::vector<u8> low_bag_at_, cells_, plane_storage_;
  Planes planes_;
};

}  // namespace pegwise
