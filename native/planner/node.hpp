// A position in the planner's search.
#pragma once

#include "feedback/demands.hpp"
#include "planner/stakes.hpp"
#include "simd/planes.hpp"

namespace pegwise {

// Some guesses, laid out for the kernels.
class GuessPool {
 public:
  GuessPool(const Stakes& stakes, std::vector<const u8*> own) : codes(std::move(own)) {
    auto code_at = [&](int i) { return codes[i]; };
    if (size()) planes = lay_out(stakes.space, stakes.kernels, size(), code_at, storage_);
  }
  GuessPool(const GuessPool&) = delete;  // the planes point into it

  int size() const { return int(codes.size()); }

  const std::vector<const u8*> codes;
  Planes planes{};

 private:
  std::vector<u8> storage_;
};

// The secrets that are left, with the turns and the guesses that remain for them.
//
// A probe is a guess that is played for what it tells. The secrets themselves may be guessed too,
// and hard mode always allows them.
class Node {
 public:
  // The root. Every one of its probes is legal.
  Node(const Secret* members_, int size_, int turns_, const GuessPool& probes)
      : members(members_), size(size_), turns(turns_), probes_(&probes) {}

  // One of the parts that the guess cuts the parent into.
  Node(const Secret* members_, int size_, int turns_, const Node& parent, const u8* guess)
      : members(members_), size(size_), turns(turns_), parent_(&parent), guess_(guess) {}

  const Secret* begin() const { return members; }
  const Secret* end() const { return members + size; }

  // The weight of all the secrets.
  double mass() const {
    double sum = 0;
    for (const Secret& member : *this) sum += member.weight;
    return sum;
  }

  // How many of the secrets, from the first on, may be guessed even if they are no probes.
  int guessable(const Stakes& stakes) const {
    auto is_like_first = [&](const Secret& one) {
      return one.is_shunned == members->is_shunned &&
             one.weight >= stakes.least_share * members->weight;
    };
    return int(std::partition_point(begin(), end(), is_like_first) - begin());
  }

  // The probes that are legal here. In hard mode they are listed at the first call.
  const GuessPool& probes(Stakes& stakes) const;

  // A hash of what hard mode has demanded since the root. It is zero in other games.
  u64 hash_of_demands(const Stakes& stakes) const;

  const Secret* members;  // the heaviest first, but the shunned ones last
  int size;
  int turns;  // how many more guesses can win

 private:
  Demands demands(int pegs) const;  // since the root

  const Node* parent_ = nullptr;
  const u8* guess_ = nullptr;
  mutable const GuessPool* probes_ = nullptr;
  mutable std::shared_ptr<GuessPool> own_probes_;
};

}  // namespace pegwise
