// Pages, once for each way in which a system hands out memory. Only this file may include
// windows.h, whose macros collide with ordinary names.
#include "platform/pages.hpp"

#include <new>

#ifdef _WIN32
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <sys/mman.h>
#endif

namespace pegwise {

#ifdef _WIN32

// Windows charges for all that is committed, touched or not. So the rest is only reserved.
Pages::Pages(std::size_t first, std::size_t most) {
  start_ = VirtualAlloc(nullptr, std::max<std::size_t>(most, 1), MEM_RESERVE, PAGE_NOACCESS);
  if (!start_) throw std::bad_alloc();
  data_ = static_cast<u8*>(start_);
  try {
    extend_to(first);
  } catch (const std::bad_alloc&) {
    VirtualFree(start_, 0, MEM_RELEASE);
    throw;
  }
}

Pages::~Pages() { VirtualFree(start_, 0, MEM_RELEASE); }

// Committing a page again leaves it as it is, so threads that race here do no harm.
void Pages::extend_to(std::size_t bytes) {
  if (bytes <= length_) return;
  if (!VirtualAlloc(start_, bytes, MEM_COMMIT, PAGE_READWRITE)) throw std::bad_alloc();
  length_ = bytes;
}

#elif defined(__EMSCRIPTEN__)

constexpr std::align_val_t ALIGNMENT{128};

// Here `mmap` takes and clears all of its memory at once, from a heap that never shrinks. So this
// holds only what may be used, and moves to grow: there is just one thread.
Pages::Pages(std::size_t first, std::size_t /*most*/) { extend_to(first); }

Pages::~Pages() { operator delete(start_, ALIGNMENT); }

void Pages::extend_to(std::size_t bytes) {
  if (bytes <= length_) return;
  u8* const larger = static_cast<u8*>(operator new(bytes, ALIGNMENT));
  std::fill(std::copy_n(data_, length_.load(), larger), larger + bytes, 0);
  operator delete(start_, ALIGNMENT);
  start_ = data_ = larger;
  length_ = bytes;
}

#else

constexpr std::size_t HUGE_PAGE = 2 << 20;

// A page costs nothing until it is touched. Huge pages matter: a scan reads a hundred rows side by
// side, each in a different small page.
Pages::Pages(std::size_t /*first*/, std::size_t most) : length_(most + HUGE_PAGE) {
  start_ = mmap(nullptr, length_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (most >= HUGE_PAGE) madvise(start_, length_, MADV_HUGEPAGE);
#endif
  data_ = static_cast<u8*>(start_) + (-reinterpret_cast<std::uintptr_t>(start_) & (HUGE_PAGE - 1));
}

Pages::~Pages() { munmap(start_, length_); }

void Pages::extend_to(std::size_t) {}

#endif

}  // namespace pegwise
