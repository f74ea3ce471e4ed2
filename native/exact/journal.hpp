// The memo entries that were dearest to prove, kept apart so that a checkpoint can save them.
#pragma once

#include <mutex>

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
  void open(std::size_t capacity, std::vector<Entry> saved);

  // Any thread may call these.
  void add(const Entry& entry);
  News take_news();

 private:
  void drop_cheaper_half();

  std::size_t capacity_ = 0, taken_ = 0;    // so many entries are no longer news
  std::atomic<u32> least_effort_{~u32{0}};  // that is worth an entry
  bool has_dropped_ = false;
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace pegwise
