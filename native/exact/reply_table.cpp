#include "exact/reply_table.hpp"

#include <numeric>

#include "feedback/scores.hpp"
#include "symmetry/symmetry.hpp"

namespace pegwise {
namespace {

// The labels that all guesses share, if there are any.
std::optional<SharedLabels> shared_labels_of(const Feedback& feedback, const Codes& guesses) {
  if (!SharedLabels::suit(feedback, guesses.pegs)) return std::nullopt;
  return SharedLabels(feedback, guesses);
}

// The secrets' ids. Both lists ascend, so one pass finds them all.
std::vector<Id> ids_among(const Codes& guesses, const Codes& secrets) {
  std::vector<Id> ids;
  for (int i = 0, id = 0, size = secrets.size(), end = guesses.size(); i < size; i++, id++) {
    while (id < end && !std::equal(guesses[id], guesses[id + 1], secrets[i])) id++;
    require(id < end, "not a legal guess");
    ids.push_back(Id(id));
  }
  return ids;
}

}  // namespace

ReplyTable::ReplyTable(const Space& space_, const Feedback& feedback_, const Codes& secret_codes,
                       const Kernels& kernels_, bool by_bags)
    : space(space_),
      feedback(feedback_),
      guesses(all_codes(space, feedback, MAX_GUESSES)),
      kernels(kernels_),
      shared_labels(shared_labels_of(feedback, guesses)),
      keys(space, feedback, guesses),
      width(padded(guesses.size())),
      secrets(ids_among(guesses, secret_codes)),
      row_(guesses.size()),
      losing_(shared_labels ? shared_labels->losing : 1),
      cells_(by_bags ? 0 : secrets.size() * odd_stride(width)),
      columns_(shared_labels ? 0 : secrets.size() * secrets.size()),
      place_of_(guesses.size()),
      labels_of_(guesses.size()) {
  assert(guesses.ascends());
  if (by_bags) {
    require(bags_are_valid(feedback, space.pegs), "bags do not suit this game");
    bags.emplace(space, guesses, kernels, secrets);
    return;
  }
  for (std::size_t i = 0; i < secrets.size(); i++) {
    place_of_[secrets[i]] = u16(i);
    row_[secrets[i]] = cells_.data() + i * odd_stride(width);
  }
  std::vector<Id> ids(guesses.size());
  std::iota(ids.begin(), ids.end(), 0);
  if (!shared_labels) ids = secrets;
  planes_ = lay_out(ids.data(), int(ids.size()), plane_storage_);
}

Id ReplyTable::id_of(const u8* code) const {
  const int id = guesses.find(code);
  require(id >= 0, "not a legal guess");
  return Id(id);
}

Planes ReplyTable::lay_out(const Id* ids, int count, std::vector<u8>& storage) const {
  const u8* codes = guesses[0];
  auto code_at = [=, pegs = space.pegs](int i) { return codes + ids[i] * pegs; };
  return pegwise::lay_out(space, kernels, count, code_at, storage);
}

void ReplyTable::score_row(Planes planes, int columns, Id code, u8* out) const {
  kernels.score_row(planes, columns, guesses[code], space.pegs, shared_labels->by_counts.data(),
                    out);
}

void ReplyTable::fill(int share, int shares) {
  if (bags) return;
  const u64 units = shared_labels ? secrets.size() : width / STRIP;
  const int begin = int(units * share / shares), end = int(units * (share + 1) / shares);
  if (!shared_labels) return fill_columns(begin, end);
  for (int i = begin; i < end; i++)
    score_row(planes_, width, secrets[i], cells_.data() + std::size_t(i) * odd_stride(width));
}

// Labels the replies of some strips of guesses, each guess in its own way.
void ReplyTable::fill_columns(int first_strip, int end_strip) {
  Scores scores(feedback, kernels, space.pegs);
  const std::size_t count = secrets.size();
  std::vector<u8> strip(STRIP * count);
  for (int first = first_strip * STRIP; first < end_strip * STRIP; first += STRIP) {
    const int size = std::min(STRIP, guesses.size() - first);
    for (int guess = first; guess < first + size; guess++) {
      scores.score(planes_, int(count), guesses[guess]);
      u8* const own = &strip[(guess - first) * count];
      const int labels = scores.label_parts(row_[guess] ? place_of_[guess] : -1, own);
      if (labels > MAX_LABELS) throw TooManyReplies{};
      assert(labels <= feedback.count_losing(space.pegs));
      labels_of_[guess] = u8(labels);
      if (row_[guess]) std::copy_n(own, count, columns_.data() + place_of_[guess] * count);
      for (int most = losing_; most < labels && !losing_.compare_exchange_weak(most, labels);) {
      }
    }
    kernels.transpose_strip(strip.data(), size, int(count), cells_.data() + first,
                            odd_stride(width));
  }
}

std::vector<std::pair<ReplyNumber, std::vector<Id>>> ReplyTable::split(Set set, Id guess) const {
  std::vector<u8> labels(padded(set.size)), storage;
  if (bags)
    score_row(lay_out(set.members, set.size, storage), padded(set.size), guess, labels.data());
  std::vector<u32> order;  // a label in the high half, and its secret in the low
  for (int i = 0; i < set.size; i++)
    if (const Id secret = set.members[i]; secret != guess)
      order.push_back(u32(bags ? labels[i] : row_[secret][guess]) << 16 | secret);
  std::sort(order.begin(), order.end());
  std::vector<std::pair<ReplyNumber, std::vector<Id>>> parts;
  for (std::size_t i = 0; i < order.size(); i++) {
    if (!i || order[i] >> 16 != order[i - 1] >> 16)
      parts.push_back({reply(Id(order[i]), guess), {}});
    parts.back().second.push_back(Id(order[i]));
  }
  return parts;
}

void ReplyTable::narrow(std::vector<Id>& set, Id guess, ReplyNumber wanted) const {
  auto keep = [&](auto reply_of) {
    auto differs = [&](Id secret) { return secret == guess || reply_of(secret) != wanted; };
    set.erase(std::remove_if(set.begin(), set.end(), differs), set.end());
  };
  if (!feedback.tells_marks) return keep([&](Id secret) { return reply(secret, guess); });
  Scores scores(feedback, kernels, space.pegs);
  scores.score(planes_, int(secrets.size()), guesses[guess]);
  keep([&](Id secret) { return scores[place_of_[secret]]; });
}

}  // namespace pegwise
