#pragma once

#include "symmetry/symmetry.hpp"

namespace pegwise {

inline Codes all_codes(const Space& space) {
  Codes codes(space.pegs);
  Symmetry(space).for_each_guess([&](const u8* code) { return codes.push_back(code), true; });
  return codes;
}

}  // namespace pegwise
