// The size of every part, for many guesses on one set.
#pragma once

#include "exact/problem.hpp"

namespace pegwise {

// The sizes that were last counted.
class PartSizes {
 public:
  explicit PartSizes(Problem& problem) : problem_(problem), table_(problem.table) {}

  // Sizes the losing parts that each of the guesses cuts the set into.
  void count(Set set, const std::vector<Id>& guesses) {
    const int count = int(guesses.size()), losing = table_.losing();
    sizes_.assign(std::size_t(count) * losing, 0);
    if (!table_.shared_labels) return read_columns(set, guesses);
    for (int first = 0; first < count; first += TILE_WIDTH)
      score_tile(set, &guesses[first], std::min(TILE_WIDTH, count - first),
                 &sizes_[first * losing]);
  }

  // The sizes by label, for the guess at this place.
  const u16* operator[](std::size_t place) const { return &sizes_[place * table_.losing()]; }

  // The most parts of any of the guesses.
  int most_parts() const {
    const int losing = table_.losing();
    int most = 0;
    for (auto sizes = sizes_.begin(); sizes < sizes_.end() && most < losing; sizes += losing)
      most = std::max(most, losing - int(std::count(sizes, sizes + losing, 0)));
    return most;
  }

 private:
  // Guesses and secrets scored at a time, so that their replies stay in the cache.
  static constexpr int TILE_WIDTH = 3 * STRIP, TILE_HEIGHT = MAX_BYTE;

  // `count` where each guess has its own labels.
  void read_columns(Set set, const std::vector<Id>& guesses) {
    const int losing = table_.losing();
    labels_.resize(set.size);
    for (std::size_t i = 0; i < guesses.size(); i++) {
      problem_.spend(work::size_column(set.size, losing));
      u16 sizes[WIN + 1];
      const int labels = table_.read_column(set, guesses[i], labels_.data(), sizes);
      std::copy_n(sizes, labels, &sizes_[i * losing]);
    }
  }

  // Adds to `sizes` those of up to TILE_WIDTH guesses with shared labels.
  void score_tile(Set set, const Id* guesses, int count, u16* sizes) {
    problem_.spend(work::size_tile(set.size, count, padded(count)));
    const int losing = table_.losing();
    const Planes planes = table_.lay_out(guesses, count, planes_);
    u8* const tile = aligned_room(labels_, TILE_WIDTH * std::min(set.size, TILE_HEIGHT));
    const u8* rows[TILE_HEIGHT];
    for (int top = 0; top < set.size; top += TILE_HEIGHT) {
      const int height = std::min(TILE_HEIGHT, set.size - top);
      for (int i = 0; i < height; i++) {
        table_.score_row(planes, padded(count), set.members[top + i], tile + i * TILE_WIDTH);
        rows[i] = tile + i * TILE_WIDTH;
      }
      for (int first = 0; first < count; first += STRIP) {
        u16 strip[MAX_SHARED_LABELS * STRIP];
        table_.kernels.size_parts(table_.rows(rows, height), first, strip);
        for (int i = first; i < std::min(count, first + STRIP); i++)
          for (int label = 0; label < losing; label++)
            sizes[i * losing + label] += strip[label * STRIP + i - first];
      }
    }
  }

  Problem& problem_;
  const ReplyTable& table_;
  std::vector<u16> sizes_;
  std::vector<u8> labels_, planes_;
};

}  // namespace pegwise
