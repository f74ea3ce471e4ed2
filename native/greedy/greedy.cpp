#include "greedy/greedy.hpp"

#include <numeric>

namespace pegwise {

constexpr int LIST_CHUNK = 2048;  // guesses laid out at a time
constexpr double MAX_TABLE_BYTES = 160 << 20, MAX_BYTES_OF_ONE_TABLE = MAX_TABLE_BYTES / 4;
constexpr int SYMMETRY_FROM = 100;  // below this, skipping a candidate costs more than scoring it
constexpr int LISTING_COST = 100;   // listing one guess takes as long as scoring it this often
constexpr int BAGS_FROM = 6;        // secrets; on fewer, nearly every bag could tell them all apart

// Some codes like those of the space, the same on every run.
static Codes random_codes(const Space& space) {
  constexpr std::size_t CODES = 256;
  if (space.listed) return *space.listed;
  Codes codes(space.pegs);
  for (u64 seed = 0; codes.symbols.size() < CODES * space.pegs; seed++) {
    const u8 symbol = u8(stir(seed) % space.symbols);
    const auto end = codes.symbols.end(), start = end - codes.symbols.size() % space.pegs;
    if (!space.distinct || std::find(start, end, symbol) == end) codes.symbols.push_back(symbol);
  }
  return codes;
}

std::vector<Part> split(const Feedback& feedback, const Codes& set, const u8* guess) {
  assert(set.ascends());
  static thread_local ReplyCounter kept;
  ReplyCounter& counter = kept;
  counter.clear();
  const int pegs = set.pegs, winner = set.find(guess);
  std::vector<Part> parts;
  for (int i = 0, size = set.size(); i < size; i++) {
    if (i == winner) continue;
    const ReplyNumber reply = feedback.score(set[i], guess, pegs);
    const std::size_t place = counter.add(reply);
    if (place == parts.size()) parts.push_back({reply, Codes(pegs)});
    parts[place].secrets.push_back(set[i]);
  }
  std::sort(parts.begin(), parts.end(),
            [](const Part& a, const Part& b) { return a.reply < b.reply; });
  return parts;
}

Greedy::Greedy(const Space& space_, const Feedback& feedback_, const Kernels& kernels,
               std::optional<Measure> measure, bool consistent, int most_secrets)
    : space(space_),
      feedback(feedback_),
      kernels_(kernels),
      has_measure_(measure.has_value()),
      consistent_(consistent),
      measurer_(measure.value_or(Measure::LARGEST), most_secrets) {
  if (SharedLabels::suit(feedback, space.pegs)) labels_.emplace(feedback, random_codes(space));
}

const Greedy::GuessTable* Greedy::table_of(const Space& short_space) {
  std::lock_guard lock(mutex_);
  auto [entry, is_new] = tables_.try_emplace({short_space.symbols, short_space.barred_lead});
  if (!is_new) return entry->second.get();
  const double bytes =
      Symmetry(short_space, feedback).count_guesses() * (short_space.pegs + short_space.symbols);
  if (bytes > MAX_BYTES_OF_ONE_TABLE || table_bytes_ + bytes > MAX_TABLE_BYTES) return nullptr;
  table_bytes_ += bytes;
  const Codes guesses = all_codes(short_space, feedback);
  auto table = std::make_unique<GuessTable>();
  table->count = guesses.size();
  table->planes = lay_out(
      short_space, kernels_, table->count, [&](int i) { return guesses[i]; }, table->storage);
  if (!space.listed && count_fitting_bags(short_space, table->count, feedback)) {
    std::vector<Id> all(table->count);
    std::iota(all.begin(), all.end(), 0);
    table->bags.emplace(short_space, table->guesses = guesses, kernels_, all);
  }
  return (entry->second = std::move(table)).get();
}

Greedy::Worker::Worker(Greedy& shared)
    : shared_(shared),
      ranking_(shared.space.pegs, shared.feedback, shared.kernels_, shared.measurer_,
               shared.labels_ ? &*shared.labels_ : nullptr, shared.stop),
      bag_filter_(shared.kernels_, shared.measurer_, shared.space.pegs),
      set_(shared.space.pegs),
      chunk_(shared.space.pegs) {}

// Returns the space without the symbols that no least guess needs, and with the others renamed in
// order. Sets `set_` and `demands_` to the set and the demands in those names.
Space Greedy::Worker::shorten_alphabet(const Codes& set, const MaybeDemands& demands) {
  const Space& space = shared_.space;
  long_name_ = useful_symbols(space, set);
  Space short_space{space.pegs, 0, space.distinct, NO_SYMBOL, NO_SYMBOL, space.listed};
  u8 short_name[MAX_SYMBOLS];
  for (int symbol : long_name_) {
    if (symbol == space.barred_lead) short_space.barred_lead = short_space.symbols;
    if (symbol == space.blank) short_space.blank = short_space.symbols;
    short_name[symbol] = u8(short_space.symbols++);
  }
  set_.symbols.resize(set.symbols.size());
  for (std::size_t i = 0; i < set.symbols.size(); i++) set_.symbols[i] = short_name[set.symbols[i]];
  demands_.reset();
  if (demands && !demands->are_none()) {
    u8 same_pegs[MAX_CODE_BYTES];
    std::iota(same_pegs, same_pegs + space.pegs, 0);
    demands_ = demands->relabelled(same_pegs, short_name, space.pegs);
  }
  return short_space;
}

// Shows the ranking code_at(0) to code_at(count - 1), until no more can enter.
template <class CodeAt>
void Greedy::Worker::show(const Space& space, int count, CodeAt code_at) {
  for (int first = 0; first < count && !ranking_.is_closed(); first += LIST_CHUNK) {
    const int size = std::min(LIST_CHUNK, count - first);
    auto in_chunk = [=](int i) { return code_at(first + i); };
    ranking_.show(lay_out(space, shared_.kernels_, size, in_chunk, planes_), size);
  }
}

void Greedy::Worker::show(const Space& space, const Codes& guesses) {
  show(space, guesses.size(), [&](int i) { return guesses[i]; });
}

// Shows the guesses of a table, less the bags that cannot enter.
void Greedy::Worker::show_table(const Space& space, const GuessTable& table) {
  const std::optional<Measurement> bar = ranking_.bar();
  const std::vector<Id>* kept = table.bags && bar && set_.size() >= BAGS_FROM
                                    ? bag_filter_.keep(*table.bags, table.guesses, set_, *bar)
                                    : nullptr;
  if (!kept) return ranking_.show(table.planes, table.count);
  show(space, int(kept->size()),
       [codes = table.guesses[0], ids = kept->data(), pegs = space.pegs](int i) {
         return codes + ids[i] * pegs;
       });
}

// Shows every legal guess from a ready table, or those that symmetry leaves, whichever is quicker.
void Greedy::Worker::show_all(const Space& space, const Symmetry& symmetry) {
  if (demands_)
    return show_listed(space, symmetry, [&](const u8* guess, int length) {
      return demands_->allow(guess, length, space.pegs);
    });
  const double size = set_.size(),
               listed = symmetry.count_guesses() * symmetry.share_surviving_moves();
  if (Symmetry(space, shared_.feedback).count_guesses() * size <
      listed * size + symmetry.count_guesses() * LISTING_COST)
    if (const GuessTable* table = shared_.table_of(space)) return show_table(space, *table);
  show_listed(space, symmetry);
}

// Shows the guesses that Symmetry::for_each_guess lists.
template <class... MayStart>
void Greedy::Worker::show_listed(const Space& space, const Symmetry& symmetry,
                                 MayStart... may_start) {
  chunk_.symbols.clear();
  auto add = [&](const u8* guess) {
    chunk_.push_back(guess);
    if (chunk_.symbols.size() < std::size_t(LIST_CHUNK) * space.pegs) return true;
    show(space, chunk_);
    chunk_.symbols.clear();
    return !ranking_.is_closed();
  };
  symmetry.for_each_guess(add, may_start...);
  show(space, chunk_);
}

const std::vector<Ranked>& Greedy::Worker::rank(const Codes& set, const MaybeDemands& demands,
                                                std::size_t count) {
  const Space space = shorten_alphabet(set, demands);
  Symmetry symmetry(space, shared_.feedback);
  const bool is_large = set.size() >= SYMMETRY_FROM;
  if (is_large) symmetry.find(set_, or_null(demands_));
  chunk_.symbols.clear();
  for (int i = 0, size = set_.size(); i < size; i++)
    if (!is_large || symmetry.is_least(set_[i])) chunk_.push_back(set_[i]);
  ranking_.start(space, set_, count);
  ranking_.look_at(true);
  show(space, chunk_);
  ranking_.look_at(false);
  if (!shared_.consistent_ && !ranking_.is_closed()) {
    if (!is_large) symmetry.find(set_, or_null(demands_));
    show_all(space, symmetry);
  }
  for (Ranked& ranked : ranking_.best)
    for (int peg = 0; peg < space.pegs; peg++) ranked.guess[peg] = long_name_[ranked.guess[peg]];
  return ranking_.best;
}

const std::vector<Ranked>& Greedy::Worker::rank_among(const Codes& set, const MaybeDemands& demands,
                                                      const Codes& guesses, std::size_t count) {
  chunk_.symbols.clear();
  for (int i = 0, size = demands ? guesses.size() : 0; i < size; i++)
    if (demands->are_met_by(guesses[i], guesses.pegs)) chunk_.push_back(guesses[i]);
  ranking_.start(shared_.space, set, count);
  for (bool candidates : {true, false}) {
    ranking_.look_at(candidates);
    show(shared_.space, demands ? chunk_ : guesses);
  }
  return ranking_.best;
}

double Greedy::Worker::count_guesses(const Codes& set, const MaybeDemands& demands) {
  Symmetry symmetry(shorten_alphabet(set, demands), shared_.feedback);
  symmetry.find(set_, or_null(demands_));
  return symmetry.count_guesses();
}

void Greedy::Worker::build(const Codes& set, const MaybeDemands& demands, int depth,
                           ReplyNumber reply, CountedTree& tree) {
  assert(set.size() > 0);
  shared_.stop.throw_if_set();
  u8 guess[MAX_CODE_BYTES];
  // Every measure ranks the first of two candidates best.
  std::copy_n(
      set.size() > 2 && shared_.has_measure_ ? rank(set, demands, 1)[0].guess.data() : set[0],
      set.pegs, guess);
  tree.grow(shared_.feedback, set, depth, reply, guess, [&](const Part& part) {
    build(part.secrets, part.demands(demands, guess), depth + 1, part.reply, tree);
  });
}

}  // namespace pegwise
