#include "greedy/ranking.hpp"

namespace pegwise {

constexpr int CHUNK = 512;                  // guesses scored at a time
constexpr int MAX_ROWS = 2 * MAX_BYTE;      // secrets scored at a time
constexpr int COUNTED_BELOW = 64;           // secrets, where counting parts first saves sizing them
constexpr int COUNTED_BELOW_PER_LABEL = 3;  // the same with shared labels
// The time to size a strip of guesses together, where sizing one takes 1 for each secret.
constexpr int STRIP_COST = 300, STRIP_COST_PER_SECRET = 6;

Ranking::Ranking(int pegs, const Feedback& feedback, const Kernels& kernels,
                 const Measurer& measurer, const SharedLabels* labels, const StopFlag& stop)
    : feedback_(feedback),
      losing_(feedback.count_losing(pegs)),
      kernels_(kernels),
      measurer_(measurer),
      labels_(labels),
      stop_(stop),
      scores_(feedback, kernels, pegs) {
  if (labels || !feedback.is_of_counts()) return;
  ReplyCounter counter;
  for (int shared = 0; shared <= pegs; shared++)
    for (int black = 0; black <= shared && black < pegs; black++)
      part_by_counts_.push_back(counter.add(feedback.reply_of({black, shared})));
}

void Ranking::start(const Space& space, const Codes& set, std::size_t count) {
  require(set.size() <= measurer_.most_secrets(), "too many secrets");
  assert(count > 0 && set.ascends());
  if (!feedback_.is_of_counts())
    set_planes_ = lay_out(space, kernels_, set.size(), [&](int i) { return set[i]; }, set_storage_);
  set_ = &set, count_ = count;
  best.clear();
  seen_.clear();
}

void Ranking::look_at(bool candidates) {
  wants_candidates_ = candidates;
  raise_bar();
}

// Works out what a guess needs to enter, from the worst of those kept.
void Ranking::raise_bar() {
  const int size = set_->size(), wins = wants_candidates_;
  const int most_parts = std::min(size, losing_ + wins);
  least_parts_ = 0, largest_ = size, is_closed_ = false;
  if (best.size() < count_) return;
  auto could_enter = [&](int largest, int parts) {
    return measurer_.beats(measurer_.ideal(size, largest, std::max(parts, 1), wins),
                           best.back().measurement);
  };
  is_closed_ = !could_enter(0, most_parts);
  if (is_closed_) return;
  int parts = 1;
  while (!could_enter(0, parts)) parts++;
  least_parts_ = parts - wins;
  int low = (size + most_parts - 1) / most_parts;
  while (low < largest_) {
    const int middle = (low + largest_ + 1) / 2;
    if (could_enter(middle, most_parts - 1))
      low = middle;
    else
      largest_ = middle - 1;
  }
}

// Enters the guess in that column if it is good enough. The sizes of its losing parts lie `stride`
// apart, and some may be zero.
template <class Size>
void Ranking::offer(Planes guesses, int column, const Size* losing_sizes, int count, int stride) {
  const int size = set_->size();
  if (int(sizes_.size()) <= count) sizes_.resize(count + 1);
  int *sizes = sizes_.data(), parts = 0, losers = 0;
  for (int i = 0; i < count; i++) {
    losers += sizes[parts] = losing_sizes[i * stride];
    parts += sizes[parts] > 0;
  }
  assert(parts <= losing_ && (losers == size || losers == size - 1));
  const bool is_candidate = losers < size;
  if (is_candidate != wants_candidates_ || (parts == 1 && !is_candidate)) return;
  if (is_candidate) sizes[parts++] = 1;
  const Measurement measurement = measurer_.of(sizes, parts, is_candidate);
  if (best.size() == count_ && !measurer_.beats(measurement, best.back().measurement)) return;

  Ranked ranked{measurement, is_candidate, {}, {sizes, sizes + parts}};
  std::sort(ranked.sizes.begin(), ranked.sizes.end(), std::greater<>());
  if (count_ > 1 && !seen_.insert(ranked.sizes).second) return;
  guesses.copy(column, set_->pegs, ranked.guess.data());
  auto place = best.end();
  while (place != best.begin() && measurer_.beats(measurement, (place - 1)->measurement)) --place;
  best.insert(place, std::move(ranked));
  if (best.size() > count_) best.pop_back();
  raise_bar();
}

void Ranking::show(Planes guesses, int count) {
  for (int first = 0; first < count && !is_closed_; first += CHUNK) {
    stop_.throw_if_set();
    const Planes chunk = guesses.from(first);
    const int columns = std::min(CHUNK, count - first);
    if (!feedback_.is_of_counts())
      show_one_by_one(chunk, columns);
    else if (!labels_)
      show_long_codes(chunk, columns);
    else if (set_->size() > MAX_ROWS)
      show_to_large_set(chunk, columns);
    else
      show_chunk(chunk, columns);
  }
}

void Ranking::make_rows() {
  if (!rows_.empty()) return;
  u8* first = aligned_room(replies_, MAX_ROWS * odd_stride(CHUNK));
  for (int i = 0; i < MAX_ROWS; i++) rows_.push_back(first + i * odd_stride(CHUNK));
}

// The labels that the set's secrets from `begin` to `end` give the guesses.
Rows Ranking::score_rows(Planes guesses, int width, int begin, int end) {
  make_rows();
  for (int i = begin; i < end; i++)
    kernels_.score_row(guesses, width, (*set_)[i], set_->pegs, labels_->by_counts.data(),
                       rows_[i - begin]);
  return {rows_.data(), end - begin, labels_->losing};
}

// Shows guesses with shared labels. Vectors rule out most by their number of parts or by one large
// part.
void Ranking::show_chunk(Planes guesses, int count) {
  const int width = padded(count), size = set_->size();
  const Rows rows = score_rows(guesses, width, 0, size);
  u8 parts[CHUNK], overflow[CHUNK];
  const bool counts_parts =
      least_parts_ > 0 && (size < COUNTED_BELOW_PER_LABEL * rows.losing || 2 * largest_ > size);
  if (!counts_parts)
    std::fill_n(parts, width, MAX_BYTE);
  else if (kernels_.count_parts(rows, width, parts) < least_parts_)
    return;
  kernels_.count_overflow(rows, width, parts, least_parts_, std::min(largest_, MAX_BYTE), overflow);
  const u8 need = u8(least_parts_);
  for (int i = 0; i < width; i++) overflow[i] |= parts[i] < need;

  u16 columns[CHUNK], strip[MAX_SHARED_LABELS * STRIP];
  int next, passed = kernels_.find_value(overflow, width, 0, columns, &next);
  while (passed && columns[passed - 1] >= count) passed--;
  for (int i = 0, end; i < passed && !is_closed_; i = end) {
    const int first = columns[i] / STRIP * STRIP;
    for (end = i; end < passed && columns[end] < first + STRIP;) end++;
    const bool together = (end - i) * size > STRIP_COST + STRIP_COST_PER_SECRET * size;
    if (together) kernels_.size_parts(rows, first, strip);
    for (; i < end && !is_closed_; i++) {
      if (together) {
        offer(guesses, columns[i], strip + columns[i] - first, rows.losing, STRIP);
        continue;
      }
      u16 sizes[LABEL_SLOTS] = {};
      for (int s = 0; s < size; s++) sizes[rows.rows[s][columns[i]] % LABEL_SLOTS]++;
      offer(guesses, columns[i], sizes, rows.losing, 1);
    }
  }
}

// The same for more secrets than there are rows: every part is sized.
void Ranking::show_to_large_set(Planes guesses, int count) {
  const int width = padded(count), size = set_->size(), losing = labels_->losing;
  totals_.assign(std::size_t(width) * losing, 0);
  u16 strip[MAX_SHARED_LABELS * STRIP];
  for (int begin = 0; begin < size; begin += MAX_ROWS) {
    const Rows rows = score_rows(guesses, width, begin, std::min(size, begin + MAX_ROWS));
    for (int first = 0; first < width; first += STRIP) {
      kernels_.size_parts(rows, first, strip);
      u32* totals = &totals_[first * losing];
      for (int i = 0; i < losing * STRIP; i++) totals[i] += strip[i];
    }
  }
  for (int i = 0; i < count; i++)
    offer(guesses, i, &totals_[i / STRIP * STRIP * losing + i % STRIP], losing, STRIP);
}

// Shows guesses whose replies are counts, on too many pegs for shared labels.
void Ranking::show_long_codes(Planes guesses, int count) {
  const int pegs = set_->pegs, replies = count_counts(pegs);
  u8 black[STRIP], shared[STRIP];
  for (int first = 0; first < count; first += STRIP) {
    stop_.throw_if_set();
    totals_.assign(STRIP * replies, 0);
    const Planes strip = guesses.from(first);
    for (int s = 0, size = set_->size(); s < size; s++) {
      kernels_.score_long_strip(strip, (*set_)[s], pegs, black, shared);
      for (int i = 0; i < STRIP; i++) totals_[i * replies + Counts{black[i], shared[i]}.number()]++;
    }
    for (int i = 0; i < std::min(STRIP, count - first); i++) {
      // A win has the last number.
      losing_sizes_.assign(replies - 1, 0);
      for (int number = 0; number < replies - 1; number++)
        losing_sizes_[part_by_counts_[number]] += totals_[i * replies + number];
      offer(strip, i, losing_sizes_.data(), replies - 1, 1);
    }
  }
}

// Shows guesses under any other feedback.
void Ranking::show_one_by_one(Planes guesses, int count) {
  const int size = set_->size(), pegs = set_->pegs;
  u8 parts[CHUNK], guess[MAX_CODE_BYTES];
  const bool is_counted =
      least_parts_ > 0 && size < COUNTED_BELOW && feedback_.tells_marks && scores_.bytes == 1;
  if (is_counted) {
    make_rows();
    for (int i = 0; i < size; i++)
      kernels_.score_marks(guesses, padded(count), (*set_)[i], pegs, true, rows_[i]);
    kernels_.count_parts({rows_.data(), size, MAX_LABELS, false}, padded(count), parts);
  }
  for (int i = 0; i < count && !is_closed_; i++) {
    if (is_counted && parts[i] < least_parts_) continue;
    stop_.throw_if_set();
    guesses.copy(i, pegs, guess);
    scores_.score(set_planes_, size, guess);
    scores_.size_parts(*set_, guess, losing_sizes_);
    offer(guesses, i, losing_sizes_.data(), int(losing_sizes_.size()), 1);
  }
}

}  // namespace pegwise
