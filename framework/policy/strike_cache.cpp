#include "framework/policy/strike_cache.hpp"

#include <algorithm>
#include <bit>

#include "framework/document/errors.hpp"

namespace battlecalc {
namespace {

constexpr int memo_bits = 11;

Changes changes_by(Side side, double dealt, const Aftermath& aftermath) {
  const Side target = opponent(side);
  Changes changes;
  changes.health[side] = aftermath.self_health;
  changes.damage[side] = std::max(0.0, -aftermath.self_health);
  changes.health[target] = aftermath.target_health - dealt;
  changes.damage[target] = dealt + std::max(0.0, -aftermath.target_health);
  return changes;
}

Options flatten(const Strike& strike, const Context& context) {
  Options flat;
  for (const Strike::Branch& branch : strike.branches) {
    for (const Piece& piece : branch.damage.pieces()) {
      double dealt = piece.low;
      if (!piece.is_point()) dealt += (piece.high - piece.low) * context.draw(range_in_a_chain);
      flat.chances.push_back(branch.chance * piece.chance);
      flat.options.push_back({{branch.landed, branch.critical, dealt},
                              branch.aftermath,
                              changes_by(context.self.side(), dealt, branch.aftermath)});
    }
  }
  return flat;
}

}  // namespace

std::size_t TermMemo::place_of(double read) {
  return (std::bit_cast<std::uint64_t>(read) >> 32) * 0x9E3779B97F4A7C15 >> (64 - memo_bits);
}

const double* TermMemo::find(StateView state) const {
  if (entries_.empty()) return nullptr;
  const Entry& entry = entries_[place_of(state[word_])];
  return entry.read == state[word_] ? &entry.value : nullptr;
}

void TermMemo::keep(std::size_t word, StateView state, double value) {
  if (entries_.empty()) {
    word_ = word;
    entries_.resize(std::size_t{1} << memo_bits);
  }
  if (word == word_) entries_[place_of(state[word])] = {state[word], value};
}

/// Where the first thing that `reads` marks stands in the state.
std::size_t StrikeCache::word_of(Side side, std::uint64_t reads) const {
  return (side == Side::attacker ? 0 : 1 + duel_.statuses.size()) +
         static_cast<std::size_t>(std::countr_zero(reads));
}

double StrikeCache::work_out_term(std::size_t index, StateView state) {
  Situation situation{duel_, scenario_, state};
  const double value = (*duel_.situation)[index](situation.context(side_));
  const PerSide<std::uint64_t>& reads = situation.reads();
  for (const Side side : both_sides) {
    if (std::has_single_bit(reads[side]) && reads[opponent(side)] == 0)
      memos_[index].keep(word_of(side, reads[side]), state, value);
  }
  return value;
}

bool StrikeCache::make_key(StateView state) {
  if (!duel_.situation) {
    key_.clear();
    for (const Side side : both_sides) {
      for (std::uint64_t bits = reads_[side]; bits != 0; bits &= bits - 1)
        key_.push_back(state[word_of(side, bits)]);
    }
    return true;
  }
  try {
    for (std::size_t index = 0; index < key_.size(); ++index) {
      const double* known = memos_[index].find(state);
      key_[index] = known != nullptr ? *known : work_out_term(index, state);
    }
  } catch (const BadInput&) {
    return false;  // The strike itself may never ask for that term in this state.
  }
  return true;
}

const Options& StrikeCache::in(StateView state, Step& step) {
  const bool keyed = make_key(state);
  if (keyed) {
    if (last_ != nullptr && key_ == last_key_) return *last_;
    if (const auto found = known_.find(key_); found != known_.end()) {
      last_key_ = key_;
      return *(last_ = &found->second);
    }
  }
  return compose(state, step, keyed);
}

const Options& StrikeCache::compose(StateView state, Step& step, bool keyed) {
  Situation situation{duel_, scenario_, state, &step};
  const Context context = situation.context(side_);
  drawn_ = flatten(compose_strike(duel_, context), context);
  step.charge(5000 + 200 * static_cast<double>(drawn_.options.size()));
  if (situation.drew() || !keyed) return drawn_;

  constexpr std::size_t max_options_kept = 200'000;
  const PerSide<std::uint64_t> reads{reads_.attacker | situation.reads().attacker,
                                     reads_.defender | situation.reads().defender};
  options_kept_ += drawn_.options.size();
  if ((reads != reads_ && !duel_.situation) || options_kept_ > max_options_kept) {
    reads_ = reads;
    known_.clear();
    options_kept_ = 0;
    make_key(state);
  }
  last_key_ = key_;
  return *(last_ = &(known_[key_] = std::move(drawn_)));
}

}  // namespace battlecalc
