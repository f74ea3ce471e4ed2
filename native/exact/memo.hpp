// What has been proved about sets of secrets: a table of fixed size that threads share.
#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "exact/prices.hpp"
#include "platform/pages.hpp"

namespace pegwise {

// A hash of 128 bits, which stands for a set: the set itself is not kept.
struct Key {
  u64 low, high;

  bool operator==(const Key& other) const { return low == other.low && high == other.high; }
  void operator+=(const Key& other) { low += other.low, high += other.high; }
};

// A bound for each of some keys. Any entry may be lost, but none is ever wrong.
class Memo {
 public:
  static constexpr int MAX_SIZE = 0xffff;  // of a set, as an entry holds it

  explicit Memo(std::size_t bytes)
      : buckets_(std::max<std::size_t>(1, bytes / sizeof(Bucket))),
        pages_(buckets_ * sizeof(Bucket)) {}

  // Starts to load what `recall` will read.
  void prefetch(Key key) const {
    const char* bucket = reinterpret_cast<const char*>(&bucket_of(key));
    __builtin_prefetch(bucket);
    __builtin_prefetch(bucket + sizeof(Bucket) / 2);
  }

  // The bound kept for the key, if there still is one.
  std::optional<Bound> recall(Key key) const {
    Bucket& bucket = bucket_of(key);
    Lock lock(bucket);
    for (const Entry& entry : bucket.entries)
      if (entry.key == key) return Bound{Cost(entry.value), bool(entry.exact)};
    return std::nullopt;
  }

  // Records a bound for a set of so many secrets, unless more is known. In a full bucket, the
  // smallest set gives way.
  void keep(Key key, int size, Bound bound) {
    assert(0 <= bound.value && bound.value <= NEVER && 0 < size && size <= MAX_SIZE);
    Bucket& bucket = bucket_of(key);
    Lock lock(bucket);
    Entry* slot = bucket.entries;
    for (Entry& entry : bucket.entries) {
      if (entry.key == key) {
        // No bound lies above an exact cost.
        assert(!entry.exact || bound.value <= Cost(entry.value));
        assert(!bound.exact || Cost(entry.value) <= bound.value);
        if (entry.exact || Cost(entry.value) > bound.value) return;
        slot = &entry;
        break;
      }
      if (entry.size < slot->size) slot = &entry;
    }
    *slot = {key, u64(bound.value), bound.exact, u64(size)};
  }

 private:
  struct Entry {
    Key key;
    u64 value : 47, exact : 1, size : 16;
  };

  // Two cache lines, filled with as many entries as fit beside the lock.
  struct alignas(128) Bucket {
    std::atomic<bool> busy;
    Entry entries[5];
  };

  // Holds a bucket. A torn entry would void a proof, so even readers take the lock.
  struct Lock {
    Bucket& bucket;
    explicit Lock(Bucket& bucket_) : bucket(bucket_) {
      while (bucket.busy.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    ~Lock() { bucket.busy.store(false, std::memory_order_release); }
  };

  Bucket& bucket_of(Key key) const {
    return reinterpret_cast<Bucket*>(pages_.data())[(key.low >> 32) * buckets_ >> 32];
  }

  std::size_t buckets_;
  Pages pages_;
};

}  // namespace pegwise
