// Ends a long computation from another thread.
#pragma once

#include <atomic>
#include <exception>

namespace pegwise {

struct Stopped : std::exception {};

struct StopFlag {
  std::atomic<bool> is_set{false};

  void throw_if_set() const {
    if (is_set.load(std::memory_order_relaxed)) throw Stopped{};
  }
};

}  // namespace pegwise
