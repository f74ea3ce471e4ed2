// Looks one step ahead from a node of the planner's search.
#pragma once

#include "feedback/scores.hpp"
#include "planner/node.hpp"

namespace pegwise {

// A guess, with what one step ahead says of its cost.
struct Prospect {
  const u8* guess;
  double estimate;
  Outlook floor;  // no plan that opens with it is better
};

// The best few guesses of some kind.
struct Prospects {
  std::vector<Prospect> best;  // by rising estimate
  bool are_all = true;         // whether none of that kind was left out

  // Takes in some more, which come later where the estimates are equal.
  void add(const Prospects& more);
};

// Cuts one node after another, and estimates the cost of guesses there.
//
// The estimate goes by ranks. A secret's rank is how many come before it in its part. One of rank
// zero is found on the next turn; the higher the rank, the later, and the likelier to be too late.
class Scout {
 public:
  explicit Scout(Stakes& stakes);

  // Makes ready for the node, which has a turn left and must outlive the calls on it.
  void open(const Node& node);

  // About so many of the best guesses that could win, or of the best probes.
  Prospects candidates(int most);
  Prospects probes(int most);

  // Sets the label of each member, and returns how many labels there are. Equal replies have equal
  // labels, and a win has WON.
  int cut(const u8* guess);
  const std::vector<int>& labels() const { return labels_; }
  static constexpr int WON = -1;

 private:
  Prospect appraise(const u8* guess);
  Prospects best_of(const GuessPool& pool, int most);
  std::vector<int> sift(const GuessPool& pool, int most);
  std::vector<Secret> sample() const;
  void score_pool(const GuessPool& pool, const u8* secret, u8* out);

  Stakes& stakes_;
  const Node* node_ = nullptr;
  double mass_ = 0;
  Planes planes_{};  // of the node
  Scores scores_;
  ReplyCounter counter_;
  std::vector<double> delays_;  // by rank, in guesses past the next, with the risk of a loss
  int turns_of_delays_ = 0;
  std::vector<int> labels_, ranks_;
  std::vector<u8> plane_storage_, reply_storage_, marks_;
};

}  // namespace pegwise
