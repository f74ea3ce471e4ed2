#include "platform/processor.hpp"
#include "simd/kernels.hpp"

namespace pegwise {

std::vector<const Kernels*> available_kernels() {
  std::vector<const Kernels*> available;
#ifdef PEGWISE_HAS_AVX2
  if (has_avx2()) available.push_back(&AVX2_KERNELS);
#endif
#ifdef PEGWISE_HAS_SSSE3
  if (has_ssse3()) available.push_back(&SSSE3_KERNELS);
#endif
#ifdef PEGWISE_HAS_NEON
  available.push_back(&NEON_KERNELS);  // every 64-bit Arm processor has it
#endif
#ifdef PEGWISE_HAS_WASM
  available.push_back(&WASM_KERNELS);  // a browser without them cannot load the module at all
#endif
  available.push_back(&PORTABLE_KERNELS);
  return available;
}

}  // namespace pegwise
