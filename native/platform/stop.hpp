// Ends a long computation from another thread.
#pragma once

#include <atomic>
#include <exception>

namespace pegwise {

// Thrown out of a computation that was told to stop, or has spent its allowance.
struct Stopped : std::exception {};

// A request to stop, which the working threads look at between steps.
struct StopFlag {
  std::atomic<bool> is_set{false};

  void throw_if_set() const {
    if (is_set.load(std::memory_order_relaxed)) throw Stopped{};
  }
};

}  // namespace pegwise
