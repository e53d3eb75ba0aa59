#include "battlecalc/policy/strike_cache.hpp"

#include <bit>

#include "battlecalc/document/errors.hpp"

namespace battlecalc {
namespace {

Options flatten(const Strike& strike, const Context& context) {
  Options flat;
  for (const Strike::Branch& branch : strike.branches) {
    for (const Piece& piece : branch.damage.pieces()) {
      double dealt = piece.low;
      if (!piece.is_point()) dealt += (piece.high - piece.low) * context.draw(range_in_a_chain);
      flat.chances.push_back(branch.chance * piece.chance);
      flat.options.push_back({{branch.landed, branch.critical, dealt}, branch.aftermath});
    }
  }
  return flat;
}

}  // namespace

bool StrikeCache::make_key(StateView state) {
  key_.clear();
  if (!duel_.situation) {
    const std::size_t width = 1 + duel_.statuses.size();
    for (const Side side : both_sides) {
      for (std::uint64_t bits = reads_[side]; bits != 0; bits &= bits - 1) {
        key_.push_back(state[(side == Side::attacker ? 0 : width) + std::countr_zero(bits)]);
      }
    }
    return true;
  }
  Situation situation{duel_, scenario_, state};
  const Context context = situation.context(side_);
  try {
    for (const Term& term : *duel_.situation) key_.push_back(term(context));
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

  Situation situation{duel_, scenario_, state, &step};
  const Context context = situation.context(side_);
  drawn_ = flatten(compose_strike(duel_, context), context);
  step.charge(2000 + 200 * static_cast<double>(drawn_.options.size()));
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
