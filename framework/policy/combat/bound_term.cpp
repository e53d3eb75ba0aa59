#include "framework/policy/combat/bound_term.hpp"

#include <algorithm>

#include "framework/document/errors.hpp"

namespace battlecalc::combat {

detail::Binding Owner::against(std::size_t target) const {
  return {lineup->scenario.rules, lineup->entries, wave, static_cast<int>(entry), static_cast<int>(target)};
}

std::vector<std::size_t> Owner::entries_of(Side side) const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < lineup->entries.size(); ++index) {
    const detail::Entry& each = lineup->entries[index];
    if (each.side == side && each.count > 0 && (side == Side::attacker || each.wave == wave))
      found.push_back(index);
  }
  return found;
}

BoundTerm::BoundTerm(const Term* term, double otherwise, const Owner& owner, Side targets)
    : term_(term), constant_(otherwise), source_(term), owner_(owner), targets_(targets) {
  if (term == nullptr) return;
  const Lineup& lineup = *owner.lineup;
  const int first_target =
      targets == Side::attacker ? 0 : lineup.waves[static_cast<std::size_t>(owner.wave)].first;
  const std::size_t target = lineup.entry_of[static_cast<std::size_t>(first_target)];
  Version first = version_for(target);
  varies_by_target_ = (first.reads.target & detail::Scene::stats_bit) != 0 && !lineup.scenario.is_duel();
  if (first.constant && !varies_by_target_) {
    constant_ = *first.constant;
    term_ = nullptr;
    return;
  }
  versions_.resize(varies_by_target_ ? lineup.entries.size() : 1);
  versions_[varies_by_target_ ? target : 0] = std::make_unique<Version>(std::move(first));
}

BoundTerm::Version& BoundTerm::add_version(std::size_t target) {
  return *(versions_[target] = std::make_unique<Version>(version_for(target)));
}

BoundTerm::Version BoundTerm::version_for(std::size_t target) const {
  if (term_->formula() != nullptr) {
    std::unique_ptr<detail::Code> code = term_->formula()->compile(owner_.against(target));
    if (!code) return {.reads = detail::Reads::everything(), .rolls = true};
    Version version{.constant = code->constant, .reads = code->reads, .rolls = code->rolls};
    detail::Reads besides_the_health = code->reads;
    besides_the_health.target &= ~std::uint64_t{1};
    if (!code->constant && !code->rolls && besides_the_health.is_fixed())
      version.by_health = std::make_unique<ByHealth>();
    version.code = std::move(code);
    return version;
  }

  // A term in C++ cannot be looked into. But it is pure, so if it reads no state now, it never does.
  const Lineup& lineup = *owner_.lineup;
  Probe probe{lineup.scene(lineup.start, owner_.wave)};
  std::optional<double> value;
  try {
    value = (*term_)(probe.context(lineup.entries[owner_.entry].first, lineup.entries[target].first));
  } catch (const BadInput&) {
    value.reset();  // The mistake counts only if the fight comes to it.
  }
  if (value && probe.is_fixed()) return {.constant = value, .reads = probe.reads()};
  return {.reads = detail::Reads::all_but_the_clock(), .rolls = probe.drew()};
}

detail::Reads BoundTerm::reads() {
  detail::Reads all;
  if (is_constant()) return all;
  if (!varies_by_target_) return against(0).reads;
  for (const std::size_t target : owner_.entries_of(targets_)) all.add(against(target).reads);
  return all;
}

bool BoundTerm::rolls() {
  if (is_constant()) return false;
  if (!varies_by_target_) return against(0).rolls;
  return std::ranges::any_of(owner_.entries_of(targets_),
                             [&](std::size_t target) { return against(target).rolls; });
}

}  // namespace battlecalc::combat
