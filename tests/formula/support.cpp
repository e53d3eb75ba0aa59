#include "tests/formula/support.hpp"

#include "rulesets/builtin.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::formula_tests {

const std::string usual_stats =
    "stats: {health: {default: 10}, attack: {default: 3}, zero: {default: 0}, weapon: {type: dice, default: "
    "1d4+1},\n"
    "        stance: {options: [low, high], default: high}}\n";

Ruleset compiled(const std::string& text) {
  static const Registry registry = builtin_rulesets();
  return compile_ruleset(text, "game.yaml", registry);
}

Ruleset fixture(const std::string& name) {
  return compiled(shell::read_file("tests/formula/fixtures/" + name + ".yaml"));
}

Scenario fight_of(const Ruleset& ruleset, const Stats& attacker, const Stats& defender, const Stats& rules) {
  return make_scenario(ruleset.schema, attacker, defender, rules);
}

Metrics solve(const Ruleset& ruleset, const Stats& attacker, const Stats& defender, const Stats& rules) {
  return run(ruleset, fight_of(ruleset, attacker, defender, rules), {.method = Method::exact}).metrics;
}

Strike strike_under(const std::string& keys) {
  const Ruleset ruleset = compiled(usual_stats + keys);
  return first_strike(ruleset, fight_of(ruleset), Side::attacker).value();
}

Distribution spread_of(const std::string& formula, const std::string& lets) {
  const Ruleset ruleset = compiled(usual_stats + "let: " + lets + "\ndamage: |\n  " + formula);
  return blow_in(ruleset).damage.ask(context_of(fight_of(ruleset), Side::attacker), {});
}

double chance_that(const std::string& condition, const std::string& lets) {
  return spread_of("if " + condition + " then 1 else 0", lets).mean();
}

double chance_of_exactly(const Distribution& values, double value) {
  const auto piece = std::ranges::find(values.pieces(), value, &Piece::low);
  return piece != values.pieces().end() && piece->is_point() ? piece->chance : 0;
}

std::string mistake_in(const std::string& text) {
  try {
    const Ruleset ruleset = compiled(text);
    make_battle(ruleset, fight_of(ruleset));
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no mistake";
}

std::string mistake_under(const std::string& keys) { return mistake_in(usual_stats + keys); }

}  // namespace battlecalc::formula_tests
