// Large zeroed allocations.
#pragma once

#include <sys/mman.h>

#include "codes.hpp"

namespace pegwise {

// Memory that costs nothing until it is touched. Huge pages matter: a scan reads a hundred rows
// side by side, each in a different small page.
class Pages {
 public:
  explicit Pages(std::size_t bytes) : length_(bytes + HUGE_PAGE) {
    start_ = mmap(nullptr, length_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start_ == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_PAGE) madvise(start_, length_, MADV_HUGEPAGE);
#endif
  }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() { munmap(start_, length_); }

  // The start of the memory, which lies on the boundary of a huge page.
  u8* data() const {
    return static_cast<u8*>(start_) + (-reinterpret_cast<std::uintptr_t>(start_) & (HUGE_PAGE - 1));
  }

 private:
  static constexpr std::size_t HUGE_PAGE = 2 << 20;
  std::size_t length_;
  void* start_;
};

}  // namespace pegwise
