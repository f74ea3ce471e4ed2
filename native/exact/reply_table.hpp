// What the exact search knows of a game: its guesses, and a label for each one's reply.
#pragma once

#include <optional>
#include <stdexcept>

#include "exact/bags.hpp"
#include "feedback/labels.hpp"
#include "simd/planes.hpp"

namespace pegwise {

// Some guess cuts the secrets into more parts than there are labels.
struct TooManyReplies : std::exception {};

class ReplyTable {
 public:
  // The secrets ascend. No reply is known until `fill` has done every share. With bags, which
  // need blacks and whites on up to 8 pegs, there are no rows: replies are scored as needed.
  ReplyTable(const Space& space, const Feedback& feedback, const Codes& secret_codes,
             const Kernels& kernels, bool by_bags);

  // Does one of so many equal shares of the scoring. Threads may do different ones at once.
  void fill(int share, int shares);

  Id id_of(const u8* code) const;
  Reply reply(Id secret, Id guess) const {
    return feedback.score(guesses[secret], guesses[guess], space.pegs);
  }

  // The losing parts, in the order of their labels.
  std::vector<std::pair<Reply, std::vector<Id>>> split(Set set, Id guess) const;

  int losing() const { return losing_.load(std::memory_order_relaxed); }  // labels are below this
  // The time to scan a reply, where that for shared labels is 1.
  int scan_cost() const { return shared_labels ? 1 : 6; }
  Rows rows(const u8* const* starts, int count) const {
    return {starts, count, losing(), shared_labels.has_value()};
  }

  // With shared labels, scoring afresh beats reading a column, which misses the cache on each row.
  // `lay_out` puts some codes in `storage` as planes, padded with copies of the last one.
  Planes lay_out(const Id* ids, int count, std::vector<u8>& storage) const;
  void score_row(Planes planes, int width, Id code, u8* out) const;

  // Without them, the table is also kept on its side.
  const u8* column(Id guess) const { return columns_.data() + guess * secrets.size(); }
  int place_of(Id secret) const { return place_of_[secret]; }

  // Sets labels[i] for each member and sizes[n]
  // for each label, and returns how many labels the guess has. There must be room for sizes[WIN].
  int read_column(Set set, Id guess, u8* labels, u16* sizes) const {
    const u8* own = column(guess);
    const u16* place = place_of_.data();
    std::fill_n(sizes, labels_of_[guess], 0);
    sizes[WIN] = 0;
    for (int i = 0; i < set.size; i++) sizes[labels[i] = own[place[set.members[i]]]]++;
    return labels_of_[guess];
  }

  const Space space;
  const Feedback& feedback;
  const Codes guesses;
  const Kernels& kernels;
  const std::optional<SharedLabels> shared_labels;
  const SetKeys keys;
  const int width;  // the length of a row
  const std::vector<Id> secrets;
  const std::optional<Bags> bags;
  std::vector<const u8*> row;  // by secret

 private:
  void fill_columns(int first_block, int end_block);

  std::atomic<int> losing_;
  std::vector<u8> plane_storage_;
  Planes planes_;  // of the guesses if labels are shared, else of the secrets
  Pages cells_, columns_;
  std::vector<u16> place_of_;  // among the secrets
  std::vector<u8> labels_of_;
};

}  // namespace pegwise
