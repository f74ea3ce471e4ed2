// What the exact search knows of a game: its guesses, and a label for each one's reply.
#pragma once

#include "exact/bags.hpp"
#include "exact/work.hpp"
#include "feedback/labels.hpp"
#include "simd/planes.hpp"

namespace pegwise {

// Some guess cuts the secrets into more parts than there are labels.
struct TooManyReplies : std::exception {};

// A row for each secret and a column for each guess, or with bags, only the means to score them.
class ReplyTable {
 public:
  // The secrets ascend. No reply is known until `fill` has done every share. `by_bags` needs
  // `bags_are_valid`.
  ReplyTable(const Space& space, const Feedback& feedback, const Codes& secret_codes,
             const Kernels& kernels, bool by_bags);

  // Does one of so many equal shares of the scoring. Threads may do different ones at once.
  void fill(int share, int shares);

  // The id of a code, which must be a legal guess.
  Id id_of(const u8* code) const;
  ReplyNumber reply(Id secret, Id guess) const {
    return feedback.score(guesses[secret], guesses[guess], space.pegs);
  }

  // The losing parts, in the order of their labels.
  std::vector<std::pair<ReplyNumber, std::vector<Id>>> split(Set set, Id guess) const;

  // Keeps only those of the secrets that give this losing reply to the guess.
  void narrow(std::vector<Id>& set, Id guess, ReplyNumber wanted) const;

  int losing() const { return losing_.load(std::memory_order_relaxed); }  // labels are below this
  int labels_of(Id guess) const { return shared_labels ? losing() : labels_of_[guess]; }
  work::Work scan_cost() const { return work::per_reply(shared_labels.has_value()); }

  // Some rows of labels like those of the table, as the kernels take them.
  Rows rows(const u8* const* starts, int count) const {
    return {starts, count, losing(), shared_labels.has_value()};
  }
  const u8* row(Id secret) const { return row_[secret]; }
  // The set's own rows. `starts` is working space, which the result points into.
  Rows rows_of(Set set, std::vector<const u8*>& starts) const {
    assert(!bags);
    starts.resize(set.size);
    for (int i = 0; i < set.size; i++) starts[i] = row_[set.members[i]];
    return rows(starts.data(), set.size);
  }

  // With shared labels, scoring afresh beats reading a column, which misses the cache on each row.
  // `lay_out` puts some codes in `storage` as planes, padded with copies of the last one, and
  // `score_row` writes the label of each against one more code.
  Planes lay_out(const Id* ids, int count, std::vector<u8>& storage) const;
  void score_row(Planes planes, int width, Id code, u8* out) const;

  // Without them, the columns of the guesses that are secrets are also kept end to end.
  const u8* column(Id secret) const { return columns_.data() + place_of_[secret] * secrets.size(); }
  int place_of(Id secret) const { return place_of_[secret]; }

  // Sets labels[i] for each member and sizes[n] for each label, and returns how many labels the
  // guess has. There must be room for sizes[WIN].
  int read_column(Set set, Id guess, u8* labels, u16* sizes) const {
    assert(!shared_labels);
    std::fill_n(sizes, labels_of_[guess], 0);
    sizes[WIN] = 0;
    if (const u8* const* rows = row_.data(); !rows[guess]) {
      for (int i = 0; i < set.size; i++) sizes[labels[i] = rows[set.members[i]][guess]]++;
    } else {
      const u8* own = column(guess);
      const u16* place = place_of_.data();
      for (int i = 0; i < set.size; i++) sizes[labels[i] = own[place[set.members[i]]]]++;
    }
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
  std::optional<Bags> bags;

 private:
  void fill_columns(int first_strip, int end_strip);

  std::vector<const u8*> row_;  // by id; null for a guess that is no secret
  std::atomic<int> losing_;
  std::vector<u8> plane_storage_;
  Planes planes_;  // of the guesses if labels are shared, else of the secrets
  Pages cells_, columns_;
  std::vector<u16> place_of_;  // among the secrets
  std::vector<u8> labels_of_;  // how many each guess has, if they are not shared
};

}  // namespace pegwise
