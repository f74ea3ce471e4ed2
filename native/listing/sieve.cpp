#include "listing/sieve.hpp"

namespace pegwise {

std::pair<std::vector<u64>, std::vector<u8>> Sieve::count(const Clues& clues,
                                                          BlockRange range) const {
  std::vector<u64> left(clues.size());
  std::vector<u8> first;
  for (auto block = Block::create(layout, range); block->advance();) {
    int alive = 1;
    for (std::size_t i = 0; i < clues.size() && alive; i++)
      left[i] += alive = block->apply(clues[i], 1, 0);
    if (alive && first.empty()) block->append(block->closest_place(), first);
  }
  return {left, first};
}

std::vector<u8> Sieve::list(const Clues& clues, BlockRange range, int step) const {
  std::vector<u8> codes;
  u16 places[MAX_BLOCK];
  u64 seed = stir(range.first + 1);
  auto gap = [&] { return step > 1 ? 1 + int(stir(seed++) % (2 * step - 1)) : 1; };
  int at = step > 1 ? int(stir(seed++) % step) : 0;
  for (auto block = Block::create(layout, range); block->advance();) {
    if (!block->apply_all(clues.data(), clues.data() + clues.size(), 1, 0)) continue;
    const int count = block->find(0, places);
    for (; at < count; at += gap()) block->append(places[at], codes);
    at -= count;
  }
  return codes;
}

Block::Replies Sieve::partition(const Clues& clues, BlockRange range) const {
  require(!clues.empty(), "no guess");
  ReplyCounter counter;
  u16 places[MAX_BLOCK];
  for (auto block = Block::create(layout, range); block->advance();)
    if (block->apply_all(clues.data(), &clues.back(), 1, 0))
      for (auto [reply, count] : block->count_replies(clues.back(), places, block->find(0, places)))
        counter.add(reply, count);
  return counter.entries();
}

std::vector<std::pair<int, ReplyNumber>> Sieve::near_misses(const Clues& clues,
                                                            BlockRange range) const {
  std::vector<std::pair<int, ReplyNumber>> found;
  u16 places[MAX_BLOCK];
  std::size_t distinct = 0;
  auto drop_repeats = [&] {
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    distinct = found.size();
  };
  for (auto block = Block::create(layout, range); block->advance();) {
    if (!block->apply_all(clues.data(), clues.data() + clues.size(), 1, 1)) continue;
    const int count = block->find(1, places);
    for (int i = 0; count && i < int(clues.size()); i++)
      for (auto [reply, secrets] : block->count_replies(clues[i], places, count))
        if ((reply & clues[i].mask) != clues[i].wanted) found.emplace_back(i, reply);
    if (found.size() > 2 * distinct + MAX_BLOCK) drop_repeats();
  }
  drop_repeats();
  return found;
}

std::vector<u8> Sieve::closest(const Clues& clues, BlockRange range, int required) const {
  const Clue *first = clues.data(), *end = first + clues.size();
  const Clue* optional = first + std::clamp<int>(required, 0, int(clues.size()));
  end = optional + std::min<std::ptrdiff_t>(end - optional, OUT - 1);
  std::vector<u8> best;
  int allowed = OUT - 1;
  for (auto block = Block::create(layout, range); allowed >= 0 && block->advance();)
    if (block->apply_all(first, optional, OUT, allowed) &&
        block->apply_all(optional, end, 1, allowed)) {
      const int place = block->closest_place();
      best.clear();
      block->append(place, best);
      assert(block->misses[place] <= allowed);
      allowed = block->misses[place] - 1;
    }
  return best;
}

}  // namespace pegwise
