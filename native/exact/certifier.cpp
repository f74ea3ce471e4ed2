#include "exact/certifier.hpp"

#include <charconv>

namespace pegwise {

constexpr double LEAST_REPORTED_EFFORT = 1e-4;  // as a share of the whole proof

// Appends a space and the number.
static void put_number(std::string& text, std::int64_t number) {
  char digits[24] = {' '};
  text.append(digits, std::to_chars(digits + 1, std::end(digits), number).ptr);
}

Certifier::Certifier(Problem& problem, std::size_t index_bytes)
    : table(problem.table),
      problem_(problem),
      search_(problem),
      index_(index_bytes, index_bytes),
      relabelling_size_(table.keys.relabelling_size()) {}

void Certifier::prove_game(Cost value, std::optional<Id> first) {
  const Set set = set_of(table.secrets);
  if (!first) return void(prove(set, value, 1));
  std::string proof;
  cover(search_.open({set, 0}, 0, Listing::plain), set, *first, value, 1, proof);
  add_lemma(set, value, proof);
}

std::string Certifier::take_text() {
  const std::lock_guard lock(mutex_);
  return std::exchange(text_, {});
}

// The latest lemma for the set, or for one of its shape, or NONE.
Certifier::Number Certifier::recall(Set set) const {
  const std::optional<Bound> known = index_.recall(search_.key_of(set, turn()));
  return known ? known->value : NONE;
}

// What the lemma says that the set costs on this turn.
Cost Certifier::value_of(Number lemma, Set set) const {
  return lemma == NONE ? 0 : values_[lemma] + problem_.prices.sunk_cost(set.size, turn());
}

// Writes a lemma that the set costs at least the value, and returns its number. It states all that
// its proof shows, so that more parts can use it. `effort` is its rough share of the whole proof.
Certifier::Number Certifier::prove(Set set, Cost value, double effort) {
  Frame& frame = search_.open({set, turn()}, value, Listing::plain);
  Survey& survey = frame.survey;
  std::string proof;
  Cost least = NEVER;
  for (; survey.rest() < value; effort = 0) {
    const std::vector<Option>& batch = survey.next_batch();
    for (const Option& option : batch)
      least = std::min(least, cover(frame, set, option.guess, value, effort / batch.size(), proof));
  }
  std::string symmetries;
  if (!proof.empty())
    for (const Relabelling& symmetry : survey.symmetry().generators()) {
      symmetries += "symmetry";
      for (u8 entry : symmetry) put_number(symmetries, entry);
      symmetries += '\n';
    }
  assert(std::min(least, survey.rest()) >= value);
  return add_lemma(set, std::min(least, survey.rest()), symmetries + proof);
}

// Proves that opening with the guess costs at least the value. Returns what it has proved.
Cost Certifier::cover(Frame& frame, Set set, Id guess, Cost value, double effort,
                      std::string& proof) {
  problem_.stop.throw_if_set();
  const double done = fraction + effort;
  line_.push_back(guess);
  u16 sizes[WIN + 1];
  auto [losing, total] = search_.cut(frame, set, turn(), guess, sizes);
  if (total < value) {
    Part* last = frame.parts;
    Id* members = frame.members.data();
    for (int label = 0; label < losing; label++)
      if (sizes[label] > TRIVIAL_SIZE) {
        *last++ = search_.list_part(frame, set, label, sizes[label], members);
        members += sizes[label];
      }
    const auto urgency = search_.urgency_in(frame, set);
    std::sort(frame.parts, last, [&](const Part& a, const Part& b) {
      return std::pair(urgency(a.set.size), a.set.members) >
             std::pair(urgency(b.set.size), b.set.members);
    });
    proof += "guess", put_number(proof, guess), proof += '\n';
    for (auto [part, floor, counted, needed, lemma] : share_out(frame, set, last, total, value)) {
      if (needed == floor) continue;
      if (value_of(lemma, part) < needed) lemma = recall(part);  // another part may have needed it
      if (value_of(lemma, part) < needed)
        lemma = needed == counted ? add_lemma(part, needed, {})
                                  : prove(part, needed, effort * part.size / set.size);
      assert(value_of(lemma, part) >= needed);
      total += value_of(lemma, part) - needed;
      cite(lemma, part, proof);
    }
  }
  assert(total >= value);
  line_.pop_back();
  if (effort > LEAST_REPORTED_EFFORT) fraction = done;
  return total;
}

// Returns what each part must be shown to cost. It raises the total to the value by what is
// cheapest to check: lemmas that are already written, then new ones that need only counting, and
// last the search.
std::vector<Certifier::Share> Certifier::share_out(Frame& frame, Set set, Part* last, Cost& total,
                                                   Cost value) {
  std::vector<Share> shares;
  auto raise = [&](Part& part, Bound bound) {
    if (bound.value < part.bound.value) return;
    total += bound.value - part.bound.value;
    part.bound = bound;
  };
  Part* const first = frame.parts;
  for (Part* part = first; part < last && total < value; part++) {
    shares.push_back({part->set, part->bound.value, 0, 0, recall(part->set)});
    raise(*part, {std::min(NEVER, value_of(shares.back().lemma, part->set)), false});
  }
  last = first + shares.size();
  for (Part* part = first; part < last; part++) {
    Share& share = shares[part - first];
    if (total < value && share.lemma == NONE &&
        part->set.size < problem_.thresholds.look_ahead_below)
      raise(*part, frame.lookahead.bound(part->set, turn(), NEVER));
    share.needed = share.counted = part->bound.value;
  }
  if (total < value) {
    Search::sort_by_size(first, last);
    total = search_.share_out(first, last, set.size, turn(), total, value);
    if (total < value) throw std::logic_error("the bound to be proved is false");
    for (Share& share : shares) {
      auto is_own = [&](const Part& part) { return part.set.members == share.set.members; };
      share.needed = std::find_if(first, last, is_own)->bound.value;
    }
  }

  // Each stage may overshoot, and then some lemmas can be spared: the dearest first.
  auto spare = [&](Share& share, Cost enough) {
    if (total - (share.needed - enough) >= value)
      total -= share.needed - enough, share.needed = enough;
  };
  std::stable_sort(shares.begin(), shares.end(),
                   [](const Share& a, const Share& b) { return a.set.size > b.set.size; });
  for (Share& share : shares) spare(share, share.counted);
  for (Share& share : shares)
    if (share.lemma == NONE) spare(share, share.floor);
  for (Share& share : shares) spare(share, share.floor);
  return shares;
}

// Writes a lemma for the set at the end of the line, and returns its number.
Certifier::Number Certifier::add_lemma(Set set, Cost value, const std::string& proof) {
  value = std::min(value, NEVER);
  const Number number = Number(values_.size());
  values_.push_back(value - problem_.prices.sunk_cost(set.size, turn()));
  standards_.resize(standards_.size() + relabelling_size_);
  u8* const standard = standards_.data() + number * relabelling_size_;
  index_.keep(search_.key_of(set, turn(), standard), set.size, {number, false});
  const std::lock_guard lock(mutex_);
  text_ += "lemma", put_number(text_, value), put_number(text_, set.members[0]);
  for (Id guess : line_) put_number(text_, guess);
  (text_ += '\n') += proof;
  return number;
}

// Adds the use of a lemma for a part to the proof. The relabelling goes from the lemma's set to the
// form in which both were hashed, and on to the part.
void Certifier::cite(Number lemma, Set part, std::string& proof) const {
  const int pegs = table.space.pegs, symbols = table.space.symbols;
  u8 own[MAX_ROW_PEGS * (1 + MAX_SYMBOLS)];
  table.keys.of(part, own);
  const u8* cited = standards_.data() + lemma * relabelling_size_;
  proof += "use", put_number(proof, lemma), put_number(proof, part.members[0]);
  if (!std::equal(own, own + relabelling_size_, cited)) {
    auto source_of = [&](int peg) { return int(std::find(cited, cited + pegs, own[peg]) - cited); };
    for (int peg = 0; peg < pegs; peg++) put_number(proof, source_of(peg));
    const int lists = (relabelling_size_ - pegs) / symbols;
    for (int peg = 0; peg < lists; peg++) {
      const u8* from = cited + pegs + (lists > 1 ? source_of(peg) * symbols : 0);
      const u8* to = own + pegs + peg * symbols;
      for (int symbol = 0; symbol < symbols; symbol++)
        put_number(proof, std::find(to, to + symbols, from[symbol]) - to);
    }
  }
  proof += '\n';
}

}  // namespace pegwise
