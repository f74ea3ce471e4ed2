#include "simd/kernels.hpp"

namespace pegwise {

std::vector<const Kernels*> available_kernels() {
  std::vector<const Kernels*> available;
#ifdef PEGWISE_HAS_AVX2
  if (__builtin_cpu_supports("avx2")) available.push_back(&avx2_kernels());
#endif
#ifdef PEGWISE_HAS_NEON
  available.push_back(&neon_kernels());  // every 64-bit Arm processor has it
#endif
#ifdef PEGWISE_HAS_WASM
  available.push_back(&wasm_kernels());  // a browser without them cannot load the module at all
#endif
  available.push_back(&portable_kernels());
  return available;
}

}  // namespace pegwise
