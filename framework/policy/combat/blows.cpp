#include "framework/policy/combat/blows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "framework/document/errors.hpp"

namespace battlecalc::combat {
namespace {

void add_words(const detail::Board& board, int unit, std::uint64_t bits, std::vector<double>& key) {
  for (bits &= detail::Reads::state_bits; bits != 0; bits &= bits - 1) {
    key.push_back(board.word(unit, static_cast<std::size_t>(std::countr_zero(bits))));
  }
}

bool is_of_the_whole_board(const detail::Reads& reads) {
  return (reads.others & detail::Reads::state_bits) != 0 || reads.standing != PerSide<bool>{} ||
         reads.leaders;
}

bool has_same_key(const detail::Reads& one, const detail::Reads& other) {
  const auto parts = [](const detail::Reads& reads) {
    return std::tuple{reads.self & detail::Reads::state_bits,
                      reads.target & detail::Reads::state_bits,
                      is_of_the_whole_board(reads),
                      reads.place || reads.ahead,
                      reads.clock,
                      reads.strike,
                      reads.once};
  };
  return parts(one) == parts(other);
}

}  // namespace

BlowTable::BlowTable(const Strike& strike) {
  bool has_ranges = false;
  for (const Strike::Branch& branch : strike.branches) {
    const Aftermath* aftermath = &detail::no_aftermath;
    if (branch.aftermath != *aftermath)
      aftermath = aftermaths_.emplace_back(std::make_unique<Aftermath>(branch.aftermath)).get();
    for (const Piece& piece : branch.damage.pieces()) {
      chances.push_back(branch.chance * piece.chance);
      results.push_back({{branch.landed, branch.critical, piece.low}, aftermath});
      widths.push_back(piece.high - piece.low);
      has_ranges = has_ranges || !piece.is_point();
    }
  }
  if (!has_ranges) widths.clear();
  alias = AliasTable{chances};
  only_harms = std::ranges::all_of(results, &detail::BlowResult::only_harms);
}

Blows::Blows(const DuelSlots& parts, const Owner& owner, std::size_t target)
    : parts_(parts), owner_(owner), target_(target) {
  if (parts.compile_blow != nullptr) code_ = parts.compile_blow(parts, owner.against(target));
  reads_ =
      owner.lineup->duel.names_the_clock ? detail::Reads::everything() : detail::Reads::all_but_the_clock();
  reads_.place = reads_.leaders = reads_.fallen = parts.compile_blow != nullptr;
  if (parts.situation) {
    reads_ = {.self = detail::Scene::stats_bit, .target = detail::Scene::stats_bit};
    situation_.emplace();
    for (const Term& term : *parts.situation) {
      BoundTerm bound{&term, 0, owner, owner.lineup->entries[target].side};
      if (bound.is_constant() || bound.against(target).constant) continue;
      reads_.add(bound.against(target).reads);
      situation_->push_back(std::move(bound));
    }
  }
  if (code_) reads_ = code_->reads;
}

detail::Scene Blows::scene_of(const detail::Frame& frame) const {
  detail::Scene scene = owner_.lineup->scene(*frame.board, owner_.wave);
  scene.strike = frame.strike;
  scene.once = frame.once;
  return scene;
}

void Blows::choose_how_to_sample(const detail::Frame& frame) {
  constexpr std::size_t most_entries = 64;
  constexpr std::size_t most_results = 1024;
  constexpr int most_strikes = 4;
  has_chosen_how_ = true;
  detail::Reads besides_the_strike = reads_;
  besides_the_strike.strike = false;
  if (!code_ || !besides_the_strike.is_fixed() || owner_.lineup->entries.size() > most_entries) return;
  try {
    for (detail::Frame each = frame; std::ssize(by_strike_) < most_strikes;) {
      each.strike = static_cast<int>(by_strike_.size()) + 1;
      Probe probe{scene_of(each)};
      BlowTable table{compose_strike(parts_, probe.context(each.self, each.target))};
      if (probe.drew() || !table.widths.empty() || table.results.size() > most_results) return;
      if (!reads_.strike) {
        quick_ = &fixed_.emplace(std::move(table));
        return;
      }
      by_strike_.push_back(std::move(table));
    }
  } catch (const BadInput&) {
    quick_ = nullptr;  // What is too much to sum over can still be rolled.
  }
}

const detail::BlowResult& Blows::pick(const detail::Frame& frame, Chooser& chooser) {
  if (frame.random != nullptr && code_) {
    if (!has_chosen_how_) {
      choose_how_to_sample(frame);
      if (const BlowTable* ready = ready_table(frame.strike)) return ready->draw(*frame.random);
    }
    // Where it has a mistake, making the table says what that is.
    if (const detail::BlowResult* rolled = code_->roll(frame)) return *rolled;
  }
  const BlowTable& ways = table(frame, chooser);
  const std::size_t way =
      frame.random != nullptr ? ways.alias.pick(*frame.random) : chooser.pick(ways.chances);
  if (ways.widths.empty()) return ways.results[way];
  within_range_ = ways.results[way];
  within_range_.blow.damage += ways.widths[way] * chooser.draw(range_in_a_chain);
  return within_range_;
}

void Blows::make_key(const detail::Frame& frame) {
  key_.clear();
  if (situation_) {
    for (BoundTerm& term : *situation_) {
      detail::Code* code = term.against(target_).code.get();
      // A term with a mistake in it is NaN, which is as good a key: the blow cannot use it.
      key_.push_back(code != nullptr
                         ? code->run(frame)
                         : measure_of(*term.source(), scene_of(frame).context(frame.self, frame.target)));
    }
    return;
  }
  add_words(*frame.board, frame.self, seen_.self, key_);
  add_words(*frame.board, frame.target, seen_.target, key_);
  // A unit that is both is read through either.
  if (!key_.empty()) key_.push_back(frame.self == frame.target ? 1 : 0);
  const bool is_whole = is_of_the_whole_board(seen_);
  if (is_whole) key_.insert(key_.end(), frame.board->records.begin(), frame.board->records.end());
  if (is_whole || seen_.place || seen_.ahead) key_.insert(key_.end(), {1.0 * frame.self, 1.0 * frame.target});
  if (seen_.clock) key_.push_back(frame.board->clock);
  if (seen_.strike) key_.push_back(frame.strike);
  if (seen_.once) key_.insert(key_.end(), frame.once.begin(), frame.once.end());
}

const BlowTable& Blows::table(const detail::Frame& frame, Chooser& chooser) {
  drew_ = false;
  if (fixed_) return *fixed_;
  make_key(frame);
  if (tables_.empty() || !keys_.holds(last_, key_)) {
    const std::optional<std::uint32_t> known = keys_.find(key_);
    if (!known) return compose(frame, chooser);
    last_ = *known;
  }
  return tables_[last_];
}

const BlowTable& Blows::compose(const detail::Frame& frame, Chooser& chooser) {
  constexpr std::size_t most_kept = 200'000;
  Probe probe{scene_of(frame), &chooser};
  unkept_.emplace(compose_strike(parts_, probe.context(frame.self, frame.target)));
  chooser.charge(5000 + 300 * static_cast<double>(unkept_->results.size()));
  drew_ = probe.drew();
  if (drew_) return *unkept_;
  if (probe.is_fixed()) {
    fixed_ = std::move(unkept_);
    if (!code_ && fixed_->widths.empty()) quick_ = &*fixed_;
    return *fixed_;
  }

  const detail::Reads before = seen_;
  seen_.add(probe.reads());
  results_kept_ += unkept_->results.size() + key_.size();
  if ((!situation_ && !has_same_key(before, seen_)) || results_kept_ > most_kept) {
    keys_ = {};
    tables_.clear();
    results_kept_ = 0;
    make_key(frame);
  }
  last_ = keys_.intern(key_);
  return tables_.emplace_back(std::move(*unkept_));
}

}  // namespace battlecalc::combat
