// Which instruction sets an x86 processor can run. It asks the processor itself, since with some
// toolchains `__builtin_cpu_supports` always answers no.
#pragma once

#ifdef __x86_64__

#include <cpuid.h>

namespace pegwise {

// Whether the SSSE3 kernels can run.
inline bool has_ssse3() {
  unsigned a, b, c, d;
  return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_SSSE3);
}

// Whether the AVX2 kernels can run. They count bits too, and the operating system must keep the
// wide registers when it switches threads.
inline bool has_avx2() {
  constexpr unsigned FEATURES = bit_AVX | bit_OSXSAVE | bit_POPCNT, WIDE_REGISTERS = 0b110;
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & FEATURES) != FEATURES) return false;
  // Volatile, since it faults on a processor that fails the test above.
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & WIDE_REGISTERS) != WIDE_REGISTERS) return false;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}

}  // namespace pegwise

#endif
