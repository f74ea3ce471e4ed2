// Large zeroed allocations.
#pragma once

#include <atomic>

#include "codes.hpp"

namespace pegwise {

// Zeroed memory, of which only what may be used is charged to the process.
class Pages {
 public:
  explicit Pages(std::size_t bytes) : Pages(bytes, bytes) {}
  // Room for `most` bytes, of which only the `first` may be used until `extend_to` allows more.
  Pages(std::size_t first, std::size_t most);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  // The start of the memory, which lies on a multiple of 128 bytes.
  u8* data() const { return data_; }

  // Allows so many bytes to be used. The contents stay, but in a browser they move, so `data` must
  // be asked for again. Elsewhere, other threads may go on using them, or extend them too.
  void extend_to(std::size_t bytes);

 private:
  void* start_ = nullptr;  // as the system gave it
  u8* data_ = nullptr;
  std::atomic<std::size_t> length_{0};  // of what the system has been asked to provide
};

}  // namespace pegwise
