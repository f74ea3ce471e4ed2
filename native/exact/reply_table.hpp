// What the exact search knows of a game: its guesses, their replies, and names for sets of secrets.
#pragma once

#include "exact/memo.hpp"
#include "simd/planes.hpp"

namespace pegwise {

constexpr int MAX_GUESSES = 65535;

using Id = u16;  // a code's place in the ascending list of guesses; every secret is a guess too

// Secrets in ascending order.
struct Set {
  const Id* members;
  int size;

  const Id* begin() const { return members; }
  const Id* end() const { return members + size; }
};

class ReplyTable {
 public:
  // The secrets ascend. No reply is known until `fill_rows` has covered them all.
  ReplyTable(const Space& space, const Codes& secret_codes, const Kernels& kernels);

  // Scores secrets[begin:end]. Threads may fill different ranges at once.
  void fill_rows(int begin, int end);

  // Sets with the same key are equal once pegs are moved and symbols renamed.
  Key shape_key(Set set) const;

  Id id_of(const u8* code) const;

  // Lays out some guesses as planes in `storage`, padded with copies of the last one.
  Planes lay_out(const Id* ids, int count, std::vector<u8>& storage) const;
  void score_row(Planes planes, int width, Id secret, u8* out) const;

  const Space space;
  const Codes guesses;
  std::vector<Id> secrets;
  const Kernels& kernels;
  const Labels labels;
  const int losing;            // the number of labels
  const int width;             // the length of a row
  std::vector<const u8*> row;  // by secret

 private:
  Id& id_by_number(const u8* code) const;
  template <int PEGS>
  Key shape_key_of(Set set) const;

  std::vector<u8> plane_storage_;
  Planes planes_;
  Pages cells_;
  Pages ids_;  // by the number that a code's symbols spell as digits
  std::vector<Key> keys_;
};

}  // namespace pegwise
