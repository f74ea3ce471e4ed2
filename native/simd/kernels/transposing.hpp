// The kernel that turns columns of labels into rows.
#pragma once

#include "simd/vector.hpp"

namespace pegwise {
namespace {

constexpr int TILE = 8;  // rows and columns, so that a row of a tile is one word
constexpr int WORD_ORDER = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : TILE - 1;

using Words = u64 __attribute__((vector_size(LANES)));

// Transposes the tile in each lane of the words, by swapping ever smaller corners.
inline void transpose_tiles(Words* words) {
  u64 low = ~u32{0};
  for (int half = TILE / 2; half; half /= 2, low ^= low << 8 * half)
    for (int i = 0; i < TILE; i++) {
      if (i & half) continue;
      const Words swapped = ((words[i] >> 8 * half) ^ words[i + half]) & low;
      words[i] ^= swapped << 8 * half;
      words[i + half] ^= swapped;
    }
}

void transpose_strip(const u8* columns, int count, int rows, u8* out, std::size_t stride) {
  const u8* column[STRIP];
  for (int i = 0; i < STRIP; i++)
    column[i] = columns + std::size_t(i < count ? i : count - 1) * rows;
  int row = 0;
  for (; row + LANES <= rows; row += LANES) {
    u8 block[LANES][STRIP];
    for (int i = 0; i < LANES; i++) __builtin_prefetch(out + (row + i) * stride, 1);
    for (int first = 0; first < STRIP; first += TILE) {
      Words words[TILE];
      for (int i = 0; i < TILE; i++) words[i ^ WORD_ORDER] = Words(load(column[first + i] + row));
      transpose_tiles(words);
      for (int i = 0; i < LANES; i++) {
        const u64 word = words[(i % TILE) ^ WORD_ORDER][i / TILE];
        std::memcpy(&block[i][first], &word, TILE);
      }
    }
    for (int i = 0; i < LANES; i++) std::memcpy(out + (row + i) * stride, block[i], STRIP);
  }
  for (; row < rows; row++)
    for (int i = 0; i < STRIP; i++) out[row * stride + i] = column[i][row];
}

}  // namespace
}  // namespace pegwise
