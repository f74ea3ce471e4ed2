// The memo entries that were dearest to prove, kept apart so that a checkpoint can save them.
#pragma once

#include <mutex>
#include <tuple>

#include "exact/memo.hpp"

namespace pegwise {

// Saved entries of another version are ignored. Raise it if keys or entries change their meaning.
constexpr int JOURNAL_VERSION = 1;

// A list of bounded length, which drops its cheaper half when it is full.
class Journal {
 public:
  static constexpr u64 MAX_EFFORT = 1 << 30;

  // One memo entry. It is saved as it is: docs/formats.md has the layout.
  struct Entry {
    Key key;
    Cost value;
    u32 effort;  // one more than the guesses attempted, up to MAX_EFFORT at a time
    u16 size, exact;
  };
  static_assert(sizeof(Entry) == 32);

  // The entries that a checkpoint has yet to save.
  struct News {
    std::vector<Entry> entries;
    bool is_whole;  // if so, they replace all earlier ones
  };

  // Starts to keep up to so many entries; until then none is kept. The saved ones are no news.
  void open(std::size_t capacity, std::vector<Entry> saved) {
    std::lock_guard lock(mutex_);
    capacity_ = capacity, entries_ = std::move(saved);
    taken_ = entries_.size(), least_effort_ = 0;
  }

  // Any thread may call this, and `take_news`.
  void add(const Entry& entry) {
    if (entry.effort < least_effort_.load(std::memory_order_relaxed)) return;
    std::lock_guard lock(mutex_);
    if (entries_.size() >= capacity_) drop_cheaper_half();
    assert(entry.effort > 0 && entry.size > TRIVIAL_SIZE);
    entries_.push_back(entry);
  }

  News take_news() {
    std::lock_guard lock(mutex_);
    const std::size_t first = std::exchange(taken_, entries_.size());
    return {{entries_.begin() + first, entries_.end()}, std::exchange(has_dropped_, false)};
  }

 private:
  void drop_cheaper_half() {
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

  std::size_t capacity_ = 0, taken_ = 0;    // so many entries are no longer news
  std::atomic<u32> least_effort_{~u32{0}};  // that is worth an entry
  bool has_dropped_ = false;
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace pegwise
