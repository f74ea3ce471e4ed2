// Memo keys for sets of secrets.
#pragma once

#include "exact/memo.hpp"
#include "feedback/feedback.hpp"

namespace pegwise {

using Id = u16;  // a code's place in the ascending list of guesses; every secret is a guess too
constexpr int MAX_GUESSES = 65535;

// Some secrets, in ascending order. It does not own them.
struct Set {
  const Id* members;
  int size;

  const Id* begin() const { return members; }
  const Id* end() const { return members + size; }
  bool has(Id code) const { return std::binary_search(begin(), end(), code); }
  bool ascends() const { return std::adjacent_find(begin(), end(), std::greater_equal()) == end(); }
};

inline Set set_of(const std::vector<Id>& members) { return {members.data(), int(members.size())}; }

// Gives each set its key. Sets with the same key have the same cost. Unless the guesses are a list,
// which a relabelled guess may fall out of, that includes sets that are equal once pegs are moved
// and symbols renamed.
class SetKeys {
 public:
  SetKeys(const Space& space, const Feedback& feedback, const Codes& guesses);

  // The set's key. `standard`, if given, receives the relabelling under which the set was hashed.
  Key of(Set set, u8* standard = nullptr) const { return (this->*method_)(set, standard); }

  // The bytes of that relabelling: each peg's new place, then the symbols' new names, once or for
  // each peg.
  int relabelling_size() const;

 private:
  // What one code adds to a key. The number is a listed code's id, and else what its symbols spell
  // as digits.
  Key of_code(u32 number) const;
  Key by_members(Set set, u8* standard) const;
  template <int PEGS>
  Key by_shape(Set set, u8* standard) const;
  Key by_shape_of_each_peg(Set set, u8* standard) const;

  const Space& space_;
  const Codes& guesses_;
  Key (SetKeys::*method_)(Set, u8*) const;
  std::vector<Id> first_anagram_;  // by number; empty unless the feedback ignores order
};

}  // namespace pegwise
