#include "framework/battle/machine/blows.hpp"

#include <algorithm>
#include <functional>

#include "framework/document/errors.hpp"

namespace battlecalc::battle {

BlowTable::BlowTable(const Strike& strike, const Layout& layout) {
  bool has_ranges = false;
  for (const Strike::Branch& branch : strike.branches) {
    Aftermath changes = branch.aftermath;
    std::erase_if(changes.statuses, [&](const Aftermath::Status& status) {
      return layout.word_of.at(static_cast<std::size_t>(status.index)) == 0;
    });
    only_harms =
        only_harms && changes.self_health <= 0 && changes.target_health <= 0 && changes.statuses.empty();
    const Aftermath* aftermath = &formula::no_aftermath;
    if (changes != *aftermath)
      aftermath = aftermaths_.emplace_back(std::make_unique<Aftermath>(changes)).get();
    for (const Piece& piece : branch.damage.pieces()) {
      chances.push_back(branch.chance * piece.chance);
      results.push_back({{branch.landed, branch.critical, piece.low}, aftermath});
      widths.push_back(piece.high - piece.low);
      has_ranges = has_ranges || !piece.is_point();
    }
  }
  if (!has_ranges) widths.clear();
  ways = {chances, std::identity{}};
}

Blows::Blows(const BlowSite& site, const Versions& versions, const Frame& frame)
    : site_(site),
      versions_(versions),
      targets_(versions.entries(*frame.board, *site.setting, frame.target)),
      knows_how_to_sample_(!site.rules->policies.empty()) {
  if (!site.rules->situation) return;
  situation_.emplace();
  for (const Term& term : *site.rules->situation) {
    auto code =
        term.formula() != nullptr ? formula::Code::of(*term.formula(), binding(*frame.board)) : nullptr;
    if (code && code->traits.constant) continue;
    if (code) code->link(*frame.board);
    situation_->emplace_back(&term, std::move(code));
  }
}

formula::Binding Blows::binding(const Board& board) const {
  return {board.cast, board.layout, board.catalog, site_.setting->self, targets_, site_.setting->locals};
}

void Blows::choose_how_to_sample(const Frame& frame) {
  knows_how_to_sample_ = true;
  const bool is_always_fixed = site_.reads.is_fixed() && versions_.share(*site_.setting, site_.reads);
  if (is_always_fixed) make_fixed_table(frame);
  if (drawn_from != nullptr) return;
  rolled = formula::BlowCode::of(site_.rules->formulas, binding(*frame.board));
  if (!rolled) return;
  rolled->link(*frame.board);
  const Reads& reads = rolled->reads;
  if (!is_always_fixed && reads.is_fixed() && (reads.target | reads.self) == 0) make_fixed_table(frame);
}

void Blows::make_fixed_table(const Frame& frame) {
  constexpr std::size_t most_results = 1024;
  if (frame.board->cast.entries.size() > few_entries) return;
  try {
    const FullFrame full{frame, *site_.setting};
    const Probe probe{full.frame};
    BlowTable table{compose_strike(*site_.rules, probe.context()), frame.board->layout};
    if (!probe.drew && table.widths.empty() && table.results.size() <= most_results)
      drawn_from = &fixed_.emplace(std::move(table));
  } catch (const BadInput&) {
    return;  // What is too much to sum over can still be rolled.
  }
}

const BlowResult& Blows::pick(const Frame& frame, Chooser& chooser) {
  if (frame.random != nullptr) {
    if (!knows_how_to_sample_) choose_how_to_sample(frame);
    if (drawn_from != nullptr) return drawn_from->draw(*frame.random);
    // Where it has a mistake, making the table says what that is.
    if (const BlowResult* result = rolled ? rolled->roll(frame) : nullptr) return *result;
  }
  return pick_from_table(frame, chooser);
}

const BlowResult& Blows::pick_from_table(const Frame& frame, Chooser& chooser) {
  const BlowTable& made = table(frame, chooser);
  const std::size_t way =
      frame.random != nullptr ? made.ways.draw(*frame.random) : chooser.pick(made.chances);
  if (made.widths.empty()) return made.results[way];
  within_range_ = made.results[way];
  within_range_.blow.damage += made.widths[way] * chooser.draw(range_in_a_chain);
  return within_range_;
}

void Blows::make_key(const Frame& frame) {
  key_.clear();
  if (!versions_.share(*site_.setting, site_.reads)) key_.push_back(frame.board->entry_of(frame.target));
  if (!situation_) return add_to_key(seen_, FullFrame{frame, *site_.setting}.frame, key_);
  for (const auto& [term, code] : *situation_) {
    // A term with a mistake in it is NaN, which is as good a key: the blow cannot use it.
    key_.push_back(code ? code->run(frame)
                        : measure_of(*term, Context{FullFrame{frame, *site_.setting}.frame}));
  }
}

const BlowTable& Blows::table(const Frame& frame, Chooser& chooser) {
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

const BlowTable& Blows::compose(const Frame& frame, Chooser& chooser) {
  constexpr std::size_t most_kept = 200'000;
  const FullFrame full{frame, *site_.setting};
  const Probe probe{full.frame, &chooser};
  unkept_.emplace(compose_strike(*site_.rules, probe.context()), frame.board->layout);
  chooser.charge(5000 + 300 * static_cast<double>(unkept_->results.size()));
  drew_ = probe.drew;
  if (drew_) return *unkept_;
  if (probe.is_fixed() && !probe.reads.leaders && versions_.share(*site_.setting, probe.reads)) {
    fixed_ = std::move(unkept_);
    if (knows_how_to_sample_ && !rolled && fixed_->widths.empty()) drawn_from = &*fixed_;
    return *fixed_;
  }

  const Reads before = seen_;
  seen_.add(probe.reads);
  results_kept_ += unkept_->results.size() + key_.size();
  if ((!situation_ && before != seen_) || results_kept_ > most_kept) {
    keys_ = {};
    tables_.clear();
    results_kept_ = 0;
    make_key(frame);
  }
  last_ = keys_.intern(key_);
  return tables_.emplace_back(std::move(*unkept_));
}

void QuickAttack::learn_from(const Blows& blows, Tables& tables) {
  const BlowTable* table = blows.drawn_from;
  is_known = true;
  rolled = table == nullptr ? blows.rolled.get() : nullptr;
  const auto fits = [](const BlowResult& result) {
    return result.only_damages() && result.blow.damage < 1e30 &&
           result.blow.damage == static_cast<float>(result.blow.damage);
  };
  if (table == nullptr || !std::ranges::all_of(table->results, fits)) return;
  const auto damage_of = [&](std::size_t way) {
    const Blow& blow = table->results[way].blow;
    return blow.landed ? blow.damage + 0.0 : -0.0;
  };
  std::vector<double> key = table->chances;
  for (const BlowResult& result : table->results) key.push_back(result.blow.landed ? result.blow.damage : -1);
  damages = tables.try_emplace(std::move(key), table->chances, damage_of).first->second.view();
}

}  // namespace battlecalc::battle
