#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

/// In the order of `Pick`.
constexpr std::array<std::string_view, 5> pick_names{"first", "last", "random", "weakest", "strongest"};

/// A group, or a formula for a unit or a list of them. `others` are the other words that might have been
/// meant.
void read_candidates(const Node& node, std::span<const std::string_view> others, StepReader& reader,
                     Aiming& aiming) {
  const std::string name = fold_name(node.text);
  const bool is_local = reader.scope.slot_of(name).has_value();
  if (const std::optional<Group> group = is_local ? std::nullopt : group_named(node.text)) {
    aiming.group = *group;
    return;
  }
  const bool is_part = reader.compilation.status_named(reader.scope.condition + '.' + name).has_value();
  if (is_plain_name(name) && name != "target" && !is_local && !is_part &&
      !reader.compilation.lets.contains(name)) {
    const std::vector<std::string> groups = group_names();
    std::vector<std::string_view> words(others.begin(), others.end());
    words.insert(words.end(), groups.begin(), groups.end());
    reader.compilation.read_choice(node, words);
    return;
  }
  const Formula named = reader.bind(reader.written(node), StepReader::any_value);
  const Shape& shape = named.expr().shape;
  const Kind each = shape.kind == Kind::list && shape.item ? shape.item->kind : shape.kind;
  if (each != Kind::unit && each != Kind::unknown)
    reader.mistake("expected a group, a unit or a list of units", node.where);
  if (named.expr().has_dice())
    reader.mistake("this cannot be left to chance; use 'pick: random'", node.where);
  aiming.named = Term{named};
}

void read_picks(const Section& section, Aimer aimer, StepReader& reader, Aiming& aiming) {
  Compilation& compilation = reader.compilation;
  if (const Node* pick = section["pick"]) {
    std::vector<std::string_view> words(pick_names.begin(), pick_names.end());
    if (aimer == Aimer::step || section["fixed"] != nullptr) words.emplace_back("tactics");
    const std::size_t choice = compilation.read_choice(*pick, words);
    aiming.follows_tactics = choice == pick_names.size();
    if (!aiming.follows_tactics) aiming.pick = static_cast<Pick>(choice);
  }
  const Node* prefer = section["prefer"];
  if (prefer == nullptr) return;
  if (aiming.pick)
    reader.mistake("give 'pick' for the rule or 'prefer' for a habit, not both", prefer->key_where);
  aiming.follows_tactics = aimer == Aimer::step;
  if (prefer->is_map()) {
    aiming.preferred_rank = read_ranking({*prefer, "'prefer'", keys_of("ranking"), compilation}, reader);
  } else {
    aiming.preferred_pick = static_cast<Pick>(compilation.read_choice(*prefer, pick_names));
  }
}

Term all_of_them() {
  return {"all", [](const Context&) { return Aiming::all; }};
}

}  // namespace

bool names_an_item(const Node& value) {
  return value.is_map() && value.children.size() == 1 &&
         std::ranges::count(keys_of("target"), fold_name(value.children[0].key)) == 0;
}

std::optional<battle::Ranking> read_ranking(const Section& section, StepReader& reader) {
  const std::optional<Term> least = reader.term(section["least"], {});
  const std::optional<Term> most = reader.term(section["most"], {});
  if (least && most) reader.mistake("give 'least' or 'most', not both", section["most"]->key_where);
  if (!least && !most) return std::nullopt;
  return battle::Ranking{least ? *least : *most, least.has_value()};
}

Aiming read_aiming(const Node& node, Aimer aimer, StepReader& reader) {
  Compilation& compilation = reader.compilation;
  Aiming aiming;
  if (!node.is_map()) {
    const auto pick = std::ranges::find(pick_names, fold_name(node.text));
    if (pick != pick_names.end() && !reader.scope.slot_of(*pick))
      return {.pick = static_cast<Pick>(pick - pick_names.begin())};
    read_candidates(node, pick_names, reader, aiming);
    const bool is_one =
        aiming.named ? aiming.named->formula()->expr().kind() == Kind::unit : aiming.is_at_self();
    if (aimer == Aimer::step && !is_one) aiming.count = all_of_them();
    return aiming;
  }
  const Section section{node, "a target", keys_of(aimer == Aimer::plain_attack ? "plain_target" : "target"),
                        compilation};
  if (const Node* side = section["side"]) read_candidates(*side, {}, reader, aiming);
  aiming.where = reader.term(section["where"], {Kind::condition});
  aiming.rank = read_ranking(section, reader);
  read_picks(section, aimer, reader, aiming);
  if (const Node* overkill = section["overkill"]) aiming.overkills = compilation.read_flag(*overkill);
  if (const Node* fixed = section["fixed"]) aiming.is_fixed = compilation.read_flag(*fixed);
  const Node* count = section["count"];
  const bool picks = aiming.rank || aiming.pick || aiming.follows_tactics;
  const bool is_all = count != nullptr ? fold_name(count->text) == "all" && !compilation.lets.contains("all")
                                       : aimer == Aimer::step && !picks;
  aiming.count = is_all ? all_of_them() : reader.term(count, {Kind::number});
  return aiming;
}

}  // namespace battlecalc::reading
