// The memo entries that were dearest to prove, kept apart so that a checkpoint can save them.
#pragma once

#include <mutex>

#include "exact/memo.hpp"

namespace pegwise {

// Saved entries of another version are ignored. Raise it if keys or entries change their meaning.
constexpr int JOURNAL_VERSION = 1;

class Journal {
 public:
  // Saved as it is: docs/long-searches.md has the layout.
  struct Entry {
    Key key;
    Cost value;
    u32 effort;  // one more than the guesses attempted
    u16 size, exact;
  };
  static_assert(sizeof(Entry) == 32);

  struct News {
    std::vector<Entry> entries;
    bool is_whole;  // if so, they replace all earlier ones
  };

  // Until this is called, nothing is kept. The saved entries are no news.
  void open(std::size_t capacity, std::vector<Entry> saved);

  // Any thread may call these.
  void add(const Entry& entry);
  News take_news();

 private:
  void drop_cheaper_half();

  std::size_t capacity_ = 0, taken_ = 0;
  std::atomic<u32> least_effort_{~u32{0}};
  bool has_dropped_ = false;
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace pegwise
