#include "framework/battle/program/program.hpp"

#include <fmt/format.h>

#include <array>

#include "framework/battle/program/compiler.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::battle {

namespace {

/// A status that an entry's units do not all start with alike cannot be folded into it.
Findings found_at_the_start(const Opening& opening) {
  Findings findings{std::vector<bool>(opening.rules.statuses.size())};
  for (int unit = 0; unit < opening.cast.listed(); ++unit) {
    const double* record = opening.board.record(unit);
    for (std::size_t status = 0; status < findings.changes.size(); ++status) {
      if (opening.layout.holder_of[status] == Holder::unit &&
          record[1 + status] != opening.board.entry(unit).statuses[status])
        findings.changes[status] = true;
    }
    findings.benches = findings.benches || opening.board.post_of(unit) == Group::benched;
  }
  return findings;
}

/// A summoned kind's first health and statuses follow from its stats alone.
void add_summoned(Program& program, const Entry& kind, const Term& health, Findings& findings) {
  Cast& cast = program.cast;
  const std::array self{static_cast<int>(cast.entries.size())};
  const std::array enemy{cast.entries_of(opponent(kind.side)).front()};
  cast.entries.push_back(kind);
  const auto first_value = [&](const Term& term) {
    const auto code =
        term.formula() == nullptr
            ? nullptr
            : formula::Code::of(*term.formula(), {cast, program.layout, program.catalog, self, enemy});
    if (code && code->traits.constant) return *code->traits.constant;
    throw BadInput(fmt::format("{} has no one value for the summoned {}", in_quotes(term.words()),
                               in_quotes(kind.unit->name)));
  };
  std::vector<double> statuses = cast[kind.summoner].statuses;
  for (std::size_t index = 0; index < statuses.size(); ++index) {
    const StatusRules& status = program.rules->statuses[index];
    if (status.holder == Holder::unit) statuses[index] = status.initial ? first_value(*status.initial) : 0;
  }
  cast.entries.back().statuses = std::move(statuses);
  if (!((findings.health_of[self[0]] = first_value(health)) > 0))
    throw BadInput(fmt::format("the summoned {} needs a health above 0", in_quotes(kind.unit->name)));
}

}  // namespace

Program::Program(std::shared_ptr<const Rules> its_rules, Scenario its_scenario, const Purpose& its_purpose)
    : rules(std::move(its_rules)), scenario(std::move(its_scenario)), purpose(its_purpose), cast(scenario) {
  const Opening opening{*rules, scenario};
  cast = opening.cast;
  turns = rules->turns.asked(Probe{opening.frame_of(Side::attacker)}.context());
  catalog = opening.board.catalog;
  Findings findings = found_at_the_start(opening);
  do {
    findings.are_new = false;
    static_cast<Code&>(*this) = Code{};
    Compiler{*this, opening, findings}.compile(steps::whole_fight);
    for (const auto& [kind, health] : std::exchange(findings.summons, {}))
      add_summoned(*this, kind, *health, findings);
  } while (findings.are_new);
}

}  // namespace battlecalc::battle
