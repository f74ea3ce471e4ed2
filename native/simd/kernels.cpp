// Gathers the kernels, and is compiled once for each instruction set. No kernel may use an inline
// function with external linkage, such as the standard library's: the linker could hand its AVX2
// copy to everyone.
#include "simd/kernels/bags.hpp"
#include "simd/kernels/finding.hpp"
#include "simd/kernels/part_counts.hpp"
#include "simd/kernels/part_sizes.hpp"
#include "simd/kernels/ranks.hpp"
#include "simd/kernels/rooms.hpp"
#include "simd/kernels/scoring.hpp"
#include "simd/kernels/sifting.hpp"
#include "simd/kernels/transposing.hpp"

namespace pegwise {

// The table of all kernels, in the order of its fields.
static constexpr Kernels kernels_called(const char* name) {
  return {name,
          count_symbols,
          score_row,
          score_long_strip,
          score_marks,
          score_marks_by_counts,
          transpose_strip,
          count_parts,
          most_parts,
          count_overflow,
          size_parts,
          count_labels,
          weigh,
          bound_bags,
          count_totals,
          score_spans,
          count_rooms,
          find_range,
          find_value,
          pick,
          score_secrets,
          add_misses,
          price_ranks};
}

#ifdef PEGWISE_AVX2
const Kernels AVX2_KERNELS = kernels_called("avx2");
#elif defined(PEGWISE_SSSE3)
const Kernels SSSE3_KERNELS = kernels_called("ssse3");
#elif defined(PEGWISE_NEON)
const Kernels NEON_KERNELS = kernels_called("neon");
#elif defined(PEGWISE_WASM)
const Kernels WASM_KERNELS = kernels_called("wasm");
#else
const Kernels PORTABLE_KERNELS = kernels_called("portable");
#endif

}  // namespace pegwise
