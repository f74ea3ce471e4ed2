// Writes the lemmas that prove a lower bound, in the format of docs/certificates.md.
#pragma once

#include <string>

#include "exact/search.hpp"

namespace pegwise {

// The writer of one proof. The search says how much each part can be shown to cost, so no lemma is
// begun in vain. Any bound that is taken with no lemma is one that the checker's counting reaches.
class Certifier {
 public:
  Certifier(Problem& problem, std::size_t index_bytes);

  // Proves that the whole game costs at least the value, when it opens with `first` if that is
  // given. Throws std::logic_error if it does not.
  void prove_game(Cost value, std::optional<Id> first);

  // The lemmas since the last call. Another thread may ask for these, and for the rough share done.
  std::string take_text();
  std::atomic<double> fraction{0};

  const ReplyTable& table;

 private:
  using Part = Search::Part;
  using Frame = Search::Frame;
  using Number = std::int64_t;  // of a lemma
  static constexpr Number NONE = -1;

  // What one part adds to a guess's cost: by its size, with no search, and in the end.
  struct Share {
    Set set;
    Cost floor, counted, needed;
    Number lemma;
  };

  Number prove(Set set, Cost value, double effort);
  Cost cover(Frame& frame, Set set, Id guess, Cost value, double effort, std::string& proof);
  std::vector<Share> share_out(Frame& frame, Set set, Part* last, Cost& total, Cost value);
  Number add_lemma(Set set, Cost value, const std::string& proof);
  void cite(Number lemma, Set part, std::string& proof) const;
  Number recall(Set set) const;
  Cost value_of(Number lemma, Set set) const;
  int turn() const { return int(line_.size()); }

  Problem& problem_;
  Search search_;
  std::vector<Id> line_;  // the guesses that lead to the set in hand
  // A later lemma for a set has the higher number, so a memo keeps it. A lost one is proved again.
  Memo index_;
  std::vector<Cost> values_;  // by lemma, less the sunk cost
  const int relabelling_size_;
  std::vector<u8> standards_;  // each lemma's relabelling to the form that was hashed
  std::mutex mutex_;
  std::string text_;
};

}  // namespace pegwise
