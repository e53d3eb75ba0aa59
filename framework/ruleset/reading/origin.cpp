#include "framework/ruleset/reading/origin.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "framework/battle/rules/rules.hpp"
#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/limits.hpp"
#include "framework/ruleset/reading/mentions.hpp"

namespace battlecalc::reading {
namespace {

/// What is kept of the base's value when the extending file has the same key.
enum class Keeps { nothing, items, entries, fields, actions, records, parts_of_a_record };

Keeps kept_under(const std::string& key) {
  constexpr std::array by_name{"let",        "tables", "status", "metrics",  "procedures",
                               "conditions", "words",  "sides",  "outcomes", "fair_rules"};
  if (key == "stats" || key == "rules") return Keeps::fields;
  if (key == "records") return Keeps::records;
  if (key == "assumptions" || key == "warnings" || key == "refusals" || key == "drop_assumptions")
    return Keeps::items;
  if (key == "actions" || key == "triggers") return Keeps::actions;
  return std::ranges::count(by_name, key) > 0 ? Keeps::entries : Keeps::nothing;
}

/// A kind of record gains fields, files and named records.
Keeps kept_within(Keeps outer, const std::string& key) {
  if (outer == Keeps::records) return Keeps::parts_of_a_record;
  if (outer != Keeps::parts_of_a_record) return Keeps::nothing;
  if (key == "fields") return Keeps::fields;
  return key == "file" ? Keeps::items : Keeps::entries;
}

auto has_key(std::string_view key) {
  return [wanted = fold_name(key)](const Node& entry) { return fold_name(entry.key) == wanted; };
}

/// `node`, with a single value made the only child of a list or map.
Node in_full(Node node, Node::Kind kind, const std::string& key) {
  if (node.is_scalar()) {
    node.children = {Node{node}};
    node.children[0].key = key;
  }
  if (node.is_scalar() || node.is_null()) node.kind = kind;
  return node;
}

void lay_over(const Node& entry, Keeps keeps, Node& map) {
  const auto old = std::ranges::find_if(map.children, has_key(entry.key));
  if (old == map.children.end()) return map.children.push_back(entry);

  if (keeps == Keeps::items && !entry.is_map()) {
    *old = in_full(*old, Node::Kind::list, "");
    for (const Node& item : in_full(entry, Node::Kind::list, "").children) old->children.push_back(item);
  } else if (keeps == Keeps::nothing || !old->is_map() || entry.is_scalar() || entry.is_list() ||
             entry.children.size() > formula::max_entries) {
    *old = entry;
  } else if (keeps == Keeps::fields) {
    for (Node& field : old->children) field = in_full(field, Node::Kind::map, "type");
    for (const Node& field : entry.children)
      lay_over(in_full(field, Node::Kind::map, "type"), Keeps::entries, *old);
  } else {
    const auto inherited = std::ssize(old->children);
    for (const Node& inner : entry.children) lay_over(inner, kept_within(keeps, fold_name(inner.key)), *old);
    // A unit takes the first action that it can, so a new one would otherwise seldom get its turn.
    if (keeps == Keeps::actions) std::ranges::rotate(old->children, old->children.begin() + inherited);
  }
}

std::span<const Node> entries_of(const Node& document, std::string_view key) {
  const Node* map = document.find(key);
  return map != nullptr ? std::span{map->children} : std::span<const Node>{};
}

constexpr std::array keys_of_names{"let", "tables", "procedures"};

std::vector<std::string> replaced_names(const Node& document, const Node& base) {
  std::vector<std::string> names;
  for (const char* key : keys_of_names) {
    for (const Node& own : entries_of(document, key)) {
      if (std::ranges::count(entries_of(base, key), name_in(own), name_in) > 0) names.push_back(name_in(own));
    }
  }
  return names;
}

/// Whether the base's words under this name may no longer hold.
bool is_stale(const std::string& name, const Node& document, const Node& base,
              std::span<const std::string> replaced) {
  if (document.find(name) != nullptr) return true;
  if (name == "damage" && (document.find("effects") != nullptr || document.find("steps") != nullptr))
    return true;
  Mentions mentions;
  for (const char* key : keys_of_names) mentions.define(base.find(key));
  bool is_an_entry = false;
  for (const char* key : {"actions", "triggers", "conditions", "procedures", "let"}) {
    if (std::ranges::count(entries_of(document, key), name, name_in) > 0) return true;
    for (const Node& entry : entries_of(base, key)) {
      if (name_in(entry) != name) continue;
      is_an_entry = true;
      mentions.search(entry);
    }
  }
  // The words for a part such as `damage` may tell of any name.
  return std::ranges::any_of(replaced,
                             [&](const std::string& each) { return !is_an_entry || mentions.has(each); });
}

void drop_stale_words(const Node& document, Node& base) {
  const auto words = std::ranges::find_if(base.children, has_key("words"));
  if (words == base.children.end()) return;
  const std::vector<std::string> replaced = replaced_names(document, base);
  std::erase_if(words->children,
                [&](const Node& part) { return is_stale(fold_name(part.key), document, base, replaced); });
}

bool has_text(const Node& node, const std::string& text) {
  return fold_name(node.text) == text ||
         std::ranges::any_of(node.children, [&](const Node& child) { return has_text(child, text); });
}

/// Where the base writes its round as steps, a schedule with no policy changes only its options. A stock
/// policy is refused if the game cannot do without those steps.
void keep_own_round(Node& document, const Node& base, const std::string& name) {
  const Node* old = base.find("schedule");
  const auto own = std::ranges::find_if(document.children, has_key("schedule"));
  if (old == nullptr || old->find("round") == nullptr || own == document.children.end() ||
      own->find("round") != nullptr)
    return;
  if (own->is_map() && own->find("policy") == nullptr) {
    for (const Node& option : old->children) {
      if (own->find(option.key) == nullptr) own->children.push_back(option);
    }
    return;
  }
  const auto attacks = [](const Node& file) {
    return file.find("damage") != nullptr || file.find("steps") != nullptr;
  };
  const auto waits_on_the_round = [&](const Node& trigger) {
    const std::string event = trigger.find("event") != nullptr ? fold_name(trigger.find("event")->text) : "";
    return !event.empty() && std::ranges::count(battle::event_names, event) == 0 && has_text(*old, event);
  };
  if ((attacks(base) || attacks(document)) &&
      std::ranges::none_of(entries_of(base, "triggers"), waits_on_the_round))
    return;
  throw BadInput(
      "a stock schedule would leave out the rules of " + in_quotes(name) +
          ", whose round is steps of its own; give a new 'round', or only options such as {limit: 3}",
      own->key_where);
}

/// New steps may have no use for the base's blow, and that is no mistake.
void make_blow_optional(const Node& document, Node& base) {
  if (document.find("steps") == nullptr) return;
  for (Node& part : base.children) {
    if (std::ranges::count(std::array{"crit", "hit", "damage", "effects"}, fold_name(part.key)) > 0)
      part.merged = true;
  }
}

/// A new schedule says when units act, and the base's `strikes` still says how often they strike then.
void keep_strikes(const Node& document, Node& base) {
  const Node* schedule = document.find("schedule");
  const Node* old = base.find("schedule");
  if (schedule == nullptr || old == nullptr || old->find("strikes") == nullptr ||
      base.find("strikes") != nullptr)
    return;
  if (schedule->find("attacks") != nullptr || schedule->find("strikes") != nullptr) return;
  Node strikes = *old->find("strikes");
  base.children.push_back(std::move(strikes));
}

/// Takes out of what is inherited each assumption that holds some of these words.
void drop_assumptions(const Node& document, Origin& inherited) {
  const Node* parts = document.find("drop_assumptions");
  if (parts == nullptr) return;
  std::optional<Ruleset> native;
  if (inherited.native) native = *inherited.native;
  std::vector<Node> none;
  const auto list = std::ranges::find_if(inherited.document.children, has_key("assumptions"));
  if (list != inherited.document.children.end()) *list = in_full(*list, Node::Kind::list, "");
  std::vector<Node>& written = list != inherited.document.children.end() ? list->children : none;

  Problems problems;
  if (parts->is_map()) problems.add("'drop_assumptions' is a list, with some words of each", parts->where);
  for (const Node& part : in_full(*parts, Node::Kind::list, "").children) {
    const auto has_it = [words = fold_name(part.text)](const std::string& text) {
      return !words.empty() && fold_name(text).find(words) != std::string::npos;
    };
    const std::size_t dropped = std::erase_if(written, [&](const Node& each) { return has_it(each.text); }) +
                                (native ? std::erase_if(native->schema.assumptions, has_it) : 0);
    if (dropped == 0 && !parts->is_map()) {
      problems.add("no inherited assumption has the words " + in_quotes(part.text) +
                       "; 'describe' lists those of the ruleset that this one extends",
                   part.where);
    }
  }
  problems.throw_if_any();
  if (native) inherited.native = std::make_shared<const Ruleset>(*std::move(native));
}

}  // namespace

void lay_file_over(const Node& document, Node& under) {
  for (const Node& entry : document.children | std::views::take(formula::max_entries))
    lay_over(entry, kept_under(fold_name(entry.key)), under);
}

Origin origin_of(const Node& document, std::shared_ptr<const Ruleset> base) {
  const std::string name = base != nullptr ? base->schema.name : "";
  const bool has_no_document = base == nullptr || base->origin == nullptr;
  Origin origin = has_no_document ? Origin{.native = std::move(base)} : *base->origin;
  drop_assumptions(document, origin);
  if (has_no_document) return {document, std::move(origin.native)};

  Node& merged = origin.document;
  merged.where = document.where;
  std::erase_if(merged.children, has_key("name"));
  std::erase_if(merged.children, has_key("title"));
  // The base's sentence answers the base's question.
  if (document.find("headline") != nullptr) std::erase_if(merged.children, has_key("sentence"));
  origin.doubts.clear();
  drop_stale_words(document, merged);
  make_blow_optional(document, merged);
  Node own = document;
  keep_own_round(own, merged, name);
  keep_strikes(own, merged);
  lay_file_over(own, merged);
  return origin;
}

}  // namespace battlecalc::reading
