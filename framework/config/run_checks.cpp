#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/config/check.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/expect.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/keys.hpp"

namespace battlecalc {
namespace {

/// The ruleset's example, with a check's own stats and rules laid over it.
Node scenario_of_check(const Node& check, Node example) {
  example.where = check.where;
  for (Node& part : example.children) {
    const Node* given = check.find(part.key);
    if (!given || given->is_null()) continue;
    const Node usual = std::exchange(part, *given);
    if (!part.is_map() || !usual.is_map() || part.find("unit")) continue;
    for (const Node& stat : usual.children) {
      if (!part.find(stat.key)) part.children.emplace_back(stat).merged = true;
    }
  }
  for (const char* key : {"tactics", "waves", "version"}) {
    if (const Node* given = check.find(key)) example.children.push_back(*given);
  }
  if (check.find("waves") && !check.find("defender"))
    std::erase_if(example.children, [](const Node& part) { return part.key == "defender"; });
  return example;
}

void run_check(Node check, const std::shared_ptr<const Ruleset>& ruleset, const Settings& settings,
               Problems& problems) {
  static const std::vector<std::string> keys = reading::keys_of("check");
  erase_own_keys(check, keys);
  const Node* expect = check.find("expect");
  if (check.is_map()) check_keys(check, keys, problems);
  if (!expect || !expect->is_map() || expect->children.empty()) {
    throw BadInput("a check needs 'expect', as in 'expect: {attacker_win: 50%}'");
  }
  std::optional<double> tolerance;
  if (const Node* given = check.find("tolerance")) {
    tolerance =
        read_value({.name = "tolerance", .type = Type::fraction, .min = 0, .max = max_stat}, text_of(*given))
            .number;
  }

  const Registry none;
  const FightRequest request{
      .document = scenario_of_check(check, example_document(*ruleset, ExampleUse::checks)),
      .ruleset = ruleset};
  Fight fight = read_fight(request, {none}).fight;
  fight.settings = settings;
  if (const Node* name = check.find("name")) fight.name = name->text;
  check_expectations(fight, read_expect(*expect), tolerance);
}

}  // namespace

std::size_t run_checks(const std::shared_ptr<const Ruleset>& ruleset, const Node& document,
                       const Settings& settings) {
  const Node* checks = document.find("checks");
  if (!checks || checks->is_null()) return 0;
  if (!checks->is_list()) throw BadInput("'checks' must be a list, with a '- ' before each", checks->where);
  if (checks->children.size() > max_checks) {
    throw Refusal(fmt::format("more checks than the limit of {}", max_checks), checks->start());
  }
  Problems problems;
  for (Node check : checks->children) {
    if (const Node* version = document.find("version"); version && check.is_map())
      check.children.push_back(*version);
    problems.attempt(check.where, "", [&] { run_check(check, ruleset, settings, problems); });
  }
  problems.throw_if_any();
  return checks->children.size();
}

}  // namespace battlecalc
