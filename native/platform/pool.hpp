// Working space that threads borrow for the length of one call.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace pegwise {

// The idle workers of one owner. A new one is made, from the owner, whenever none is idle.
template <class Worker, class Owner>
class Pool {
 public:
  explicit Pool(Owner& owner) : owner_(owner) {}

  // Returns job(worker), with a worker that no other thread is using. If the job throws, the
  // worker is dropped.
  template <class Job>
  auto lend(Job job) {
    std::unique_ptr<Worker> worker = take();
    auto result = job(*worker);
    std::lock_guard lock(mutex_);
    idle_.push_back(std::move(worker));
    return result;
  }

 private:
  std::unique_ptr<Worker> take() {
    std::lock_guard lock(mutex_);
    if (idle_.empty()) return std::make_unique<Worker>(owner_);
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  Owner& owner_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace pegwise
