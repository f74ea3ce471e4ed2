#include "exact/journal.hpp"

#include <tuple>

namespace pegwise {

void Journal::open(std::size_t capacity, std::vector<Entry> saved) {
  std::lock_guard lock(mutex_);
  capacity_ = capacity, entries_ = std::move(saved);
  taken_ = entries_.size(), least_effort_ = 0;
}

void Journal::add(const Entry& entry) {
  if (entry.effort < least_effort_.load(std::memory_order_relaxed)) return;
  std::lock_guard lock(mutex_);
  if (entries_.size() >= capacity_) drop_cheaper_half();
  assert(entry.effort > 0 && entry.size > TRIVIAL_SIZE);
  entries_.push_back(entry);
}

Journal::News Journal::take_news() {
  std::lock_guard lock(mutex_);
  const std::size_t first = std::exchange(taken_, entries_.size());
  return {{entries_.begin() + first, entries_.end()}, std::exchange(has_dropped_, false)};
}

void Journal::drop_cheaper_half() {
  // A set that was raised several times keeps its strongest bound, and the effort of them all.
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.key.low, a.key.high, b.exact, b.value) <
           std::tie(b.key.low, b.key.high, a.exact, a.value);
  });
  std::size_t count = 0;
  for (const Entry& entry : entries_) {
    if (count && entries_[count - 1].key == entry.key)
      entries_[count - 1].effort += std::min(entry.effort, ~entries_[count - 1].effort);
    else
      entries_[count++] = entry;
  }
  if (count > capacity_ / 2) {
    const auto end = entries_.begin() + count;
    count = capacity_ / 2;
    std::nth_element(entries_.begin(), entries_.begin() + count, end,
                     [](const Entry& a, const Entry& b) { return a.effort > b.effort; });
    least_effort_ = entries_[count].effort;
  }
  entries_.resize(count);
  taken_ = 0, has_dropped_ = true;
}

}  // namespace pegwise
