#include "framework/config/scenario/path_parts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "framework/document/errors.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {

PathParts::PathParts(std::string_view path) : head(fold_name(path.substr(0, path.find('.')))) {
  const std::size_t first = path.find('.');
  const std::size_t last = path.rfind('.');
  if (first == std::string_view::npos) return;
  if (last > first) unit = trim(path.substr(first + 1, last - first - 1));
  key = trim(path.substr(last + 1));
  if (key.empty() || (last > first && unit.empty()))
    throw BadInput(fmt::format("the path {} needs a name after each dot", in_quotes(path)));
}

std::optional<Side> PathParts::side() const {
  for (const Side side : both_sides) {
    if (head == name_of(side)) return side;
  }
  return std::nullopt;
}

std::size_t PathParts::pick(const NameIndex& units) const {
  if (unit.empty()) {
    if (units.size() <= 1) return 0;
    throw BadInput(
        fmt::format("the {0} has {1} units; say which, as in {0}.1.{2}", head, units.size(), printable(key)));
  }
  const std::optional<double> place = parse_number(unit);
  if (!place) {
    const std::vector<std::size_t> found = units.matches(unit);
    if (found.size() < 2) return units.find(unit, "unit");
    throw BadInput(fmt::format(
        "{0} could be more than one of the {1}'s units; say which, as in {1}.{2}.{4} or {1}.{3}.{4}",
        in_quotes(unit), head, found[0] + 1, found[1] + 1, printable(key)));
  }
  if (*place < 1 || *place > static_cast<double>(units.size()) || *place != std::floor(*place)) {
    throw BadInput(
        fmt::format("the {} has no unit {}; its units are numbered from 1 to {}", head, unit, units.size()));
  }
  return static_cast<std::size_t>(*place) - 1;
}

std::string unknown_path(const Schema& schema, std::string_view path) {
  std::vector<std::string> known;
  for (const Side side : both_sides) {
    for (const Field& field : schema.stats) known.push_back(fmt::format("{}.{}", name_of(side), field.name));
    known.push_back(fmt::format("tactics.{}", name_of(side)));
  }
  for (const Field& field : schema.rules) known.push_back("rules." + field.name);
  std::string hint = did_you_mean(path, known);
  if (const Field* rule = find_field(schema.rules, path))
    hint = fmt::format("; did you mean 'rules.{}'?", rule->name);
  if (const Field* stat = find_field(schema.stats, path)) {
    hint = fmt::format("; did you mean 'attacker.{0}' or 'defender.{0}'?", stat->name);
  }
  if (hint.empty()) hint = "; expected attacker.STAT, defender.STAT or rules.RULE";
  return "unknown path " + in_quotes(path) + hint;
}

}  // namespace battlecalc
