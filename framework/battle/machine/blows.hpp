#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "framework/battle/machine/terms.hpp"
#include "framework/chance/alias_table.hpp"

namespace battlecalc::battle {

using formula::BlowResult;

/// A strike as a flat list of the ways that its blow may go.
struct BlowTable {
  BlowTable(const Strike& strike, const Layout& layout);

  /// Only for a table with no ranges.
  [[gnu::always_inline, gnu::flatten]] const BlowResult& draw(Random& random) const {
    return results[ways.draw(random)];
  }

  std::vector<double> chances;
  std::vector<BlowResult> results;
  std::vector<double>
      widths;  ///< How far above each result's the damage may be. Empty if it is never a range.
  AliasTable<std::uint32_t> ways;
  bool only_harms = true;  ///< Whichever way it goes.

 private:
  std::vector<std::unique_ptr<Aftermath>> aftermaths_;
};

/// The blows of one site on some targets. A table is made once for all the states that agree on what it
/// depends on. A sampled blow that depends on much is rolled instead.
class Blows {
 public:
  Blows(const BlowSite& site, const Versions& versions, const Frame& frame);

  /// Good until the next call.
  const BlowResult& pick(const Frame& frame, Chooser& chooser);
  const BlowResult& pick_from_table(const Frame& frame, Chooser& chooser);
  const BlowTable& table(const Frame& frame, Chooser& chooser);
  /// Whether the last table holds only for the real numbers that were drawn to make it.
  bool drew() const { return drew_; }

  /// The table that a sampled blow is drawn from, once that is known.
  const BlowTable* drawn_from = nullptr;
  /// Its code, once it is known that a sampled blow with no table is rolled.
  std::unique_ptr<formula::BlowCode> rolled;

 private:
  formula::Binding binding(const Board& board) const;
  /// Decides, the same way on any thread, whether sampled blows are drawn from tables or rolled.
  void choose_how_to_sample(const Frame& frame);
  void make_fixed_table(const Frame& frame);
  void make_key(const Frame& frame);
  const BlowTable& compose(const Frame& frame, Chooser& chooser);

  const BlowSite& site_;
  Versions versions_;
  std::vector<int> targets_;  ///< Their entries.
  bool knows_how_to_sample_;

  /// The terms that settle a table. Without them, the key is all that any table so far has read.
  std::optional<std::vector<std::pair<const Term*, std::unique_ptr<formula::Code>>>> situation_;
  Reads seen_;
  std::vector<double> key_;
  Interner keys_;
  std::uint32_t last_ = 0;
  std::deque<BlowTable> tables_;
  std::size_t results_kept_ = 0;
  std::optional<BlowTable> fixed_;
  std::optional<BlowTable> unkept_;
  bool drew_ = false;
  BlowResult within_range_;
};

/// The quickest way to sample the usual attack of one site on the units of one entry, once that is known.
struct QuickAttack {
  /// Attacks that are alike share one, and tables this small stay in the processor's nearest cache.
  using Tables = std::map<std::vector<double>, AliasTable<float>>;

  void learn_from(const Blows& blows, Tables& tables);

  AliasTable<float>::View damages{};  ///< A miss is -0.
  formula::BlowCode* rolled = nullptr;
  bool is_known = false;
};

}  // namespace battlecalc::battle
