#include <fmt/format.h>

#include <span>

#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"

namespace battlecalc {
namespace {

/// A line with `words` beside it as a comment, wrapped under itself.
std::string with_comment(const std::string& line, const std::string& words) {
  constexpr std::size_t comment_column = 31;
  constexpr std::size_t width = 100;
  std::string text;
  std::string current = fmt::format("{:<{}} #", line, comment_column);
  const std::string safe = printable(trim(words));
  for (const std::string_view word : split(safe, ' ')) {
    if (current.size() + word.size() >= width && !current.ends_with('#')) {
      text += current + "\n";
      current = std::string(comment_column, ' ') + " #";
    }
    current += fmt::format(" {}", word);
  }
  return text + current + "\n";
}

std::string field_comment(const Field& field) {
  const std::string values = describe_values(field) + (field.unit.empty() ? "" : ", in " + field.unit);
  return field.help.empty() ? values : fmt::format("{} ({})", trim(field.help), values);
}

/// The keys of an example's map. `explained` adds a comment to each, and the other fields as comments.
std::string starter_map(const Node& map, std::span<const Field> fields, std::string indent, bool explained,
                        const Stats& from_roster = {}) {
  const Stats implied = with_defaults(fields, from_roster);
  std::string text;
  for (const Node& child : map.children) {
    const Field* field = find_field(fields, child.key);
    const bool is_flow = field && is_nested(*field) && has_brackets(child.text);
    const std::string line =
        fmt::format("{}{}: {}", indent, child.key, is_flow ? child.text : yaml_scalar(child.text));
    text += explained && field ? with_comment(line, field_comment(*field)) : line + "\n";
    indent.assign(indent.size(), ' ');
  }
  for (const Field& field : fields) {
    if (!explained || map.find(field.name)) continue;
    const Value* usual = implied.find(field.name);
    const std::string value = usual ? yaml_value(field, *usual) : "";
    text += with_comment(fmt::format("{}# {}: {}", indent, field.name, value), field_comment(field));
  }
  return text;
}

std::string starter_side(const Node& example, const Ruleset& ruleset, Side side) {
  const Schema& schema = ruleset.schema;
  const bool as_list = example.is_list() || (schema.sides[side].several && !example.find(schema.group_key));
  const bool blank = example.children.empty();
  std::string text = fmt::format("\n{}:{}\n", name_of(side), blank ? " {}" : "");
  if (side == Side::defender) text.insert(1, "# Takes the same keys as the attacker.\n");
  bool explained = side == Side::attacker;
  if (!as_list && schema.sides[side].example.empty() && !blank)
    text += "  name: " + yaml_scalar(schema.sides[side].name) + "\n";
  for (const Node& map : one_or_more(example)) {
    const Node* unit = map.find("unit");
    text += starter_map(map, schema.stats, as_list && !blank ? "  - " : "  ", explained,
                        unit ? find_unit(*ruleset.roster, unit->text).stats : Stats{});
    explained = false;
  }
  return text;
}

}  // namespace

std::string starter_scenario(const Ruleset& ruleset, const std::string& reference) {
  const Schema& schema = ruleset.schema;
  const Node example = example_document(ruleset);
  std::string text = schema.summary.empty() ? "" : "# " + printable(trim(schema.summary)) + "\n";
  text += "# Edit this, then: battlecalc run FILE. A key behind a # is optional, and shows its default.\n";
  text += fmt::format("version: {}\n", newest_file_version);
  text += "ruleset: " + yaml_scalar(reference.empty() ? schema.name : reference) + "\n";
  for (const Side side : both_sides) text += starter_side(*example.find(name_of(side)), ruleset, side);
  if (!schema.rules.empty())
    text += "\nrules:\n" + starter_map(*example.find("rules"), schema.rules, "  ", true);
  for (const RecordKind* kind : record_kinds(schema))
    text +=
        fmt::format("\n# The fields of each {}:\n{}", kind->name, starter_map({}, kind->fields, "", true));
  if (status_field(schema))
    text += fmt::format("\n# For a fight that starts midway, a unit's status may set {}.\n",
                        list_in_words(field_names(schema.statuses), "or"));
  if (count_field(ruleset)) {
    text +=
        "\n# For a battle, make a side a list of units, each with a count; waves may stand in place of "
        "defender.\n"
        "# tactics: {attacker: weakest, defender: random}\n";
  }
  text += "\n# battlecalc check holds the fight to these:\n# expect: {attacker_win: 45%..55%}\n";
  const Settings usual;
  return text + fmt::format("\n# simulation: {{method: {}, trials: {}, seed: {}}}\n", name_of(usual.method),
                            usual.trials, usual.seed);
}

}  // namespace battlecalc
