#pragma once

#include "symmetry.hpp"

namespace pegwise {

inline Codes all_codes(const Rules& rules) {
  Codes codes(rules.pegs);
  Symmetry(rules).for_each_guess([&](const u8* code) { return codes.push_back(code), true; });
  return codes;
}

}  // namespace pegwise
