#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "framework/chance/alias_table.hpp"
#include "framework/model/interner.hpp"
#include "framework/policy/combat/bound_term.hpp"
#include "framework/policy/combat/chooser.hpp"

namespace battlecalc::combat {

/// A strike as a flat list of the ways that its blow may go.
struct BlowTable {
  explicit BlowTable(const Strike& strike);
  /// Only for a table with no ranges.
  const detail::BlowResult& draw(Random& random) const { return results[alias.pick(random)]; }

  std::vector<double> chances;
  std::vector<detail::BlowResult> results;
  std::vector<double>
      widths;  ///< How far above each result's the damage may be. Empty if it is never a range.
  AliasTable alias;
  bool only_harms;  ///< Whichever way it goes.

 private:
  std::vector<std::unique_ptr<Aftermath>> aftermaths_;
};

/// One action's blows, by the units of one entry on those of another. A table is made once for all the
/// states that agree on what it depends on. A sampled blow that depends on much is rolled instead.
class Blows {
 public:
  Blows(const DuelSlots& parts, const Owner& owner, std::size_t target);

  /// The table that every sampled blow of this strike is drawn from, if there is one yet.
  const BlowTable* ready_table(int strike) const {
    if (quick_ != nullptr) return quick_;
    return strike <= std::ssize(by_strike_) ? &by_strike_[static_cast<std::size_t>(strike - 1)] : nullptr;
  }
  /// Good until the next call.
  const detail::BlowResult& pick(const detail::Frame& frame, Chooser& chooser);
  const BlowTable& table(const detail::Frame& frame, Chooser& chooser);
  /// Whether the last table holds only for the real numbers that were drawn to make it.
  bool drew() const { return drew_; }

  /// All that a blow may read or do, as far as can be told without making one.
  const detail::Reads& reads() const { return reads_; }
  bool may_touch_self() const { return code_ ? code_->touches_self : static_cast<bool>(parts_.effects); }
  bool may_set_status() const { return code_ ? code_->sets_status : static_cast<bool>(parts_.effects); }

 private:
  /// Decides, the same way on any thread, whether sampled blows are drawn from one table or rolled.
  void choose_how_to_sample(const detail::Frame& frame);
  void make_key(const detail::Frame& frame);
  const BlowTable& compose(const detail::Frame& frame, Chooser& chooser);
  detail::Scene scene_of(const detail::Frame& frame) const;

  const BlowTable* quick_ = nullptr;  ///< The only table, if it has no ranges.
  std::vector<BlowTable> by_strike_;  ///< For the first few strikes, if which it is is all that matters.
  const DuelSlots& parts_;
  Owner owner_;
  std::unique_ptr<detail::BlowCode> code_;
  bool has_chosen_how_ = false;
  detail::Reads reads_;
  /// The terms that settle a table. Without them, the key is all that any table so far has read.
  std::optional<std::vector<BoundTerm>> situation_;
  std::size_t target_;
  detail::Reads seen_;
  std::vector<double> key_;
  Interner keys_;
  std::uint32_t last_ = 0;
  std::deque<BlowTable> tables_;
  std::size_t results_kept_ = 0;
  std::optional<BlowTable> fixed_;
  std::optional<BlowTable> unkept_;
  bool drew_ = false;
  detail::BlowResult within_range_;
};

}  // namespace battlecalc::combat
