// A vector of bytes. The compiler supplies arithmetic and comparisons; the rest is here, once for
// each instruction set. Only the kernels include this.
#pragma once

#include <cstring>
#include <utility>

#include "simd/kernels.hpp"

#if defined(PEGWISE_AVX2) || defined(PEGWISE_SSSE3)
#include <immintrin.h>
#elif defined(PEGWISE_NEON)
#include <arm_neon.h>
#elif defined(PEGWISE_WASM)
#include <wasm_simd128.h>
#endif

namespace pegwise {
namespace {

#ifdef PEGWISE_AVX2
constexpr int LANES = 32;
#else
constexpr int LANES = 16;
#endif

#ifdef PEGWISE_WASM
constexpr bool LOOKUP_WRAPS = false;  // any index from 16 on gives zero; wrapping costs extra
#else
constexpr bool LOOKUP_WRAPS = true;
#endif

#if defined(PEGWISE_SSSE3) || defined(PEGWISE_WASM)
constexpr bool HAS_FEW_REGISTERS = true;  // x86 has 16 of this width, and may run WebAssembly too
#else
constexpr bool HAS_FEW_REGISTERS = false;
#endif

constexpr int VECTORS = STRIP / LANES;  // to a strip

using Bytes = u8 __attribute__((vector_size(LANES)));
using SignedBytes = signed char __attribute__((vector_size(LANES)));  // AVX2 compares only these

inline Bytes splat(int value) { return Bytes{} + u8(value); }
inline Bytes min(Bytes a, Bytes b) { return a < b ? a : b; }
inline Bytes max(Bytes a, Bytes b) { return a > b ? a : b; }
inline void store(u8* to, Bytes value) { std::memcpy(to, &value, LANES); }

// The word's four bytes, over and over. From memory this is one load, which `splat` is not.
inline Bytes copies_of(u32 word) {
  using Words = u32 __attribute__((vector_size(LANES)));
  return Bytes(Words{} + word);
}

inline Bytes load(const u8* from) {
  Bytes value;
  std::memcpy(&value, from, LANES);
  return value;
}

// Each instruction set defines these:
//   lookup       table[index % 16] in each lane, or zero where the index is 128 or more
//   load_table   the table for `lookup` that holds these 16 entries
//   add_capped   a + b, or 255 if that is less
//   sub_capped   a - b, or 0 if that is more
//   equal_lanes  a bit for each lane in which a equals b
//   max_lane     the greatest byte
#ifdef PEGWISE_AVX2

inline Bytes lookup(Bytes table, Bytes index) {
  return Bytes(_mm256_shuffle_epi8(__m256i(table), __m256i(index)));
}
inline Bytes load_table(const u8* entries) {
  return Bytes(
      _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(entries))));
}
inline Bytes add_capped(Bytes a, Bytes b) {
  return Bytes(_mm256_adds_epu8(__m256i(a), __m256i(b)));
}
inline Bytes sub_capped(Bytes a, Bytes b) {
  return Bytes(_mm256_subs_epu8(__m256i(a), __m256i(b)));
}
inline u32 equal_lanes(Bytes a, Bytes b) { return u32(_mm256_movemask_epi8(__m256i(a == b))); }

inline int max_lane(Bytes value) {
  __m256i all = __m256i(value);
  __m128i half = _mm_max_epu8(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  __m128i words = _mm_max_epu8(half, _mm_srli_epi16(half, 8));
  return 255 - (_mm_cvtsi128_si32(_mm_minpos_epu16(~words & _mm_set1_epi16(255))) & 255);
}

#elif defined(PEGWISE_SSSE3)

inline Bytes lookup(Bytes table, Bytes index) {
  return Bytes(_mm_shuffle_epi8(__m128i(table), __m128i(index)));
}
inline Bytes load_table(const u8* entries) { return load(entries); }
inline Bytes add_capped(Bytes a, Bytes b) { return Bytes(_mm_adds_epu8(__m128i(a), __m128i(b))); }
inline Bytes sub_capped(Bytes a, Bytes b) { return Bytes(_mm_subs_epu8(__m128i(a), __m128i(b))); }
inline u32 equal_lanes(Bytes a, Bytes b) { return u32(_mm_movemask_epi8(__m128i(a == b))); }

inline int max_lane(Bytes value) {
  value = max(value, Bytes(_mm_srli_si128(__m128i(value), 8)));
  value = max(value, Bytes(_mm_srli_si128(__m128i(value), 4)));
  value = max(value, Bytes(_mm_srli_si128(__m128i(value), 2)));
  return max(value, Bytes(_mm_srli_si128(__m128i(value), 1)))[0];
}

#elif defined(PEGWISE_NEON)

// An index of 16 or more gives zero here, so clear the three bits that do not matter.
inline Bytes lookup(Bytes table, Bytes index) {
  return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(index & 0x8f)));
}
inline Bytes load_table(const u8* entries) { return load(entries); }
inline Bytes add_capped(Bytes a, Bytes b) { return Bytes(vqaddq_u8(uint8x16_t(a), uint8x16_t(b))); }
inline Bytes sub_capped(Bytes a, Bytes b) { return Bytes(vqsubq_u8(uint8x16_t(a), uint8x16_t(b))); }
inline int max_lane(Bytes value) { return vmaxvq_u8(uint8x16_t(value)); }

inline u32 equal_lanes(Bytes a, Bytes b) {
  const Bytes bit_of = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8x16_t bits = uint8x16_t(Bytes(a == b) & bit_of);
  return vaddv_u8(vget_low_u8(bits)) | u32(vaddv_u8(vget_high_u8(bits))) << 8;
}

#elif defined(PEGWISE_WASM)

inline Bytes lookup(Bytes table, Bytes index) {
  return Bytes(wasm_i8x16_swizzle(v128_t(table), v128_t(index)));
}
inline Bytes load_table(const u8* entries) { return load(entries); }
inline Bytes add_capped(Bytes a, Bytes b) {
  return Bytes(wasm_u8x16_add_sat(v128_t(a), v128_t(b)));
}
inline Bytes sub_capped(Bytes a, Bytes b) {
  return Bytes(wasm_u8x16_sub_sat(v128_t(a), v128_t(b)));
}
inline u32 equal_lanes(Bytes a, Bytes b) { return wasm_i8x16_bitmask(v128_t(a == b)); }

inline int max_lane(Bytes value) {
  value = max(value, Bytes(wasm_i64x2_shuffle(v128_t(value), v128_t(value), 1, 0)));
  value = max(value, Bytes(wasm_u64x2_shr(v128_t(value), 32)));
  value = max(value, Bytes(wasm_u64x2_shr(v128_t(value), 16)));
  return max(value, Bytes(wasm_u64x2_shr(v128_t(value), 8)))[0];
}

#else

inline Bytes lookup(Bytes table, Bytes index) {
  Bytes found{};
  for (int lane = 0; lane < LANES; lane++) found[lane] = table[index[lane] & 15];
  return found & Bytes(index < 128);
}
inline Bytes load_table(const u8* entries) { return load(entries); }
inline Bytes add_capped(Bytes a, Bytes b) { return a + min(b, ~a); }
inline Bytes sub_capped(Bytes a, Bytes b) { return a - min(a, b); }

inline u32 equal_lanes(Bytes a, Bytes b) {
  u32 lanes = 0;
  for (int lane = 0; lane < LANES; lane++) lanes |= u32(a[lane] == b[lane]) << lane;
  return lanes;
}

inline int max_lane(Bytes value) {
  u8 most = 0;
  for (int lane = 0; lane < LANES; lane++) most = value[lane] > most ? value[lane] : most;
  return most;
}

#endif

// An index for `lookup` that gives zero where this one is 16 or more.
inline Bytes below_16(Bytes index) { return LOOKUP_WRAPS ? add_capped(index, splat(0x70)) : index; }

// A bit for each lane in which a is at least b.
inline u32 lanes_at_least(Bytes a, Bytes b) { return equal_lanes(max(a, b), a); }

// Written out lane by lane, since Clang would run a loop over them at every call of a kernel.
template <class Entry, int... LANE>
[[gnu::always_inline]] inline Bytes lanes_of(Entry entry, std::integer_sequence<int, LANE...>) {
  return Bytes{u8(entry(LANE))...};
}

// Each lane's own number.
[[gnu::always_inline]] inline Bytes lane_numbers() {
  return lanes_of([](int lane) { return lane; }, std::make_integer_sequence<int, LANES>());
}

// The table for `lookup` that holds entry(0) to entry(15).
template <class Entry>
[[gnu::always_inline]] inline Bytes table_of(Entry entry) {
  return lanes_of([=](int lane) { return entry(lane % 16); },
                  std::make_integer_sequence<int, LANES>());
}

// Indices for `lookup` that pick out the labels 16 * group to 16 * group + 15.
template <int OCTETS = 0>
inline Bytes in_group(Bytes labels, int group) {
  if (group == 0) return labels;
  if (OCTETS == 3 && LOOKUP_WRAPS) return labels ^ splat(RARE);  // WIN then reads entry 15: zero
  return below_16(labels ^ splat(RARE + 16 * group));
}

// Parts are sized with a four-bit counter for each label, emptied before it can wrap.
constexpr int NIBBLE_ROWS = 15;

// The table for `lookup` that counts label 2 * pair in the low nibble, and the next in the high.
[[gnu::always_inline]] inline Bytes nibbles_of_pair(int pair) {
  return table_of([=](int i) { return i / 2 == pair ? 1 << 4 * (i % 2) : 0; });
}

}  // namespace
}  // namespace pegwise
