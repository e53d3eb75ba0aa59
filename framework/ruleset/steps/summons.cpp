#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

const Field name_field{.name = "name", .type = Type::word};

class SummonsReader {
 public:
  explicit SummonsReader(StepReader& reader)
      : reader_(reader),
        stats_(reader.compilation.schema.stats),
        summons_{.health = 0.0, .place = reader.term("0")} {
    summons_.unit = {.name = "Summoned unit", .stats = with_defaults(stats_)};
  }

  /// `self`, or a record whose fields are named as stats are.
  void copy(const Node& node) {
    if (fold_name(node.text) == "self") {
      summons_.copies_self = true;
      return;
    }
    const std::string held = reader_.let(record_in(node));
    const Shape shape = reader_.scope.locals.back().shape;
    if (shape.kind != Kind::record || !shape.field) {
      if (shape.kind != Kind::unknown)
        reader_.mistake("expected self, a record, or a map of stats", node.where);
      summons_.copies_self = true;  // It needs no more words on what it lacks.
      return;
    }
    add(name_field, reader_.written(held + ".name"));
    for (const Field& field : shape.field->record->fields) {
      if (const Field* stat = find_field(stats_, field.name); stat != nullptr && field.type != Type::text)
        add(*stat, reader_.written(held + '.' + field.name));
    }
  }

  void read_stats(const Node& map) {
    for (const Node& entry : reader_.compilation.entries(&map)) {
      const Field* stat = find_field(stats_, entry.key);
      if (stat == nullptr && fold_name(entry.key) != "name") {
        reader_.mistake("unknown stat " + in_quotes(entry.key) + did_you_mean(entry.key, field_names(stats_)),
                        entry.key_where);
        continue;
      }
      std::erase_if(summons_.stats, [&](const auto& each) {
        return each.first.name == (stat != nullptr ? stat->name : "name");
      });
      if (stat == nullptr) {
        summons_.name = reader_.compilation.read_text(entry);
      } else if (const std::optional<Value> value = plain_value(entry, *stat)) {
        summons_.given.set(stat->name, *value);
      } else {
        add(*stat, reader_.written(entry));
      }
    }
  }

  steps::Summons finish(const Node& node) {
    for (const Field& stat : stats_) {
      const auto is_it = [&](const auto& each) { return each.first.name == stat.name; };
      if (stat.required() && !summons_.copies_self && summons_.given.find(stat.name) == nullptr &&
          std::ranges::none_of(summons_.stats, is_it))
        reader_.mistake("the summoned unit needs " + in_quotes(stat.name), node.start());
    }
    summons_.health = Term{bind_alone(reader_.written("self.starting_health"),
                                      {Kind::number, Stage::before_fight}, reader_.compilation)};
    return summons_;
  }

 private:
  Formula record_in(const Node& node) {
    const bool is_named = !reader_.scope.slot_of(fold_name(node.text)) &&
                          !reader_.compilation.lets.contains(fold_name(node.text));
    for (const auto& kind : reader_.compilation.schema.records) {
      if (const Value* record = is_named ? find_record(*kind, node.text) : nullptr)
        return reader_.bind(reader_.written(fmt::format("\"{}\"", record->text)),
                            {Shape{record_field(kind->name, kind)}});
    }
    return reader_.bind(reader_.written(node), {Kind::unknown});
  }

  /// Empty if it is a formula.
  std::optional<Value> plain_value(const Node& node, const Field& stat) const {
    const std::string name = fold_name(node.text);
    if (!node.is_scalar() || stat.type == Type::text || parse_number(node.text))
      return reader_.compilation.read(node, stat).value_or(0);
    std::optional<Value> value;
    if (!reader_.scope.slot_of(name) && !reader_.compilation.lets.contains(name) &&
        name.find_first_of(".(") == std::string::npos)
      Problems{}.attempt({}, "", [&] { value = read_value(stat, node); });
    return value;
  }

  void add(const Field& stat, const Written& formula) {
    summons_.stats.emplace_back(stat, Term{reader_.bind(formula, {Shape{stat}})});
  }

  StepReader& reader_;
  const std::vector<Field>& stats_;
  steps::Summons summons_;
};

}  // namespace

void read_summon(StepReader& reader, const Node& value, const Section& step) {
  reader.add(reader.block([&] {
    SummonsReader parts{reader};
    if (value.is_map()) {
      parts.read_stats(value);
    } else {
      parts.copy(value);
    }
    if (const Node* with = step["with"]) parts.read_stats(*with);
    steps::Summons summons = parts.finish(value);
    if (step["before"] != nullptr && step["after"] != nullptr)
      reader.mistake("give 'before' or 'after', not both", step["after"]->key_where);
    summons.comes_after = step["before"] == nullptr;
    summons.beside = reader.term(step[summons.comes_after ? "after" : "before"], {Kind::unit});
    summons.then = reader.read(step["do"]);
    reader.add(steps::summon(std::move(summons)));
  }));
}

}  // namespace battlecalc::reading
