#include "framework/formula/board/group.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::formula {

namespace {

using Part = Group::Part;
constexpr std::uint8_t up_or_down = Group::standing | Group::fallen;

constexpr std::array<std::pair<std::string_view, Group>, 19> named_groups{{
    {"allies", allies},
    {"enemies", enemies},
    {"allies_ahead", {Group::standing, 0, Part::ahead}},
    {"neighbours", {Group::standing, 0, Part::beside}},
    {"fallen_allies", {Group::fallen}},
    {"fallen_enemies", {0, Group::fallen}},
    {"any_allies", {up_or_down}},
    {"any_enemies", {0, up_or_down}},
    {"bench", {Group::benched}},
    {"enemy_bench", {0, Group::benched}},
    {"bystanders", {Group::bystanding}},
    {"enemy_bystanders", {0, Group::bystanding}},
    {"everyone", {Group::standing, Group::standing}},
    {"attackers", {Group::standing, 0, Part::all, true}},
    {"defenders", {0, Group::standing, Part::all, true}},
    {"attacker", {Group::anywhere, 0, Part::leaders, true}},
    {"defender", {0, Group::anywhere, Part::leaders, true}},
    {"sides", {Group::anywhere, Group::anywhere, Part::leaders, true}},
    {"self", itself},
}};

}  // namespace

std::optional<Group> group_named(std::string_view names) {
  const std::size_t plus = names.find('+');
  const std::string first = fold_name(trim(names.substr(0, plus)));
  const auto found = std::ranges::find(named_groups, first, &std::pair<std::string_view, Group>::first);
  if (found == named_groups.end()) return std::nullopt;
  Group group = found->second;
  if (plus == std::string_view::npos) return group;
  const std::optional<Group> rest = group_named(names.substr(plus + 1));
  if (!rest || rest->part != group.part || rest->is_absolute != group.is_absolute) return std::nullopt;
  group.own |= rest->own;
  group.other |= rest->other;
  return group;
}

std::vector<std::string> group_names() {
  std::vector<std::string> names;
  for (const auto& [name, group] : named_groups) names.emplace_back(name);
  return names;
}

}  // namespace battlecalc::formula
