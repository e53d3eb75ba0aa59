#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <optional>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/upgrade/names.hpp"
#include "framework/config/upgrade/own_keys.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/reading/origin.hpp"

namespace battlecalc::upgrade {
namespace {

using detail::History;
using Names = std::vector<std::string>;

const Names& first_ruleset_keys() {
  static const Names keys{"name",   "summary", "extends",     "stats",   "rules",
                          "tables", "let",     "status",      "hit",     "crit",
                          "damage", "effects", "schedule",    "metrics", "headline",
                          "report", "sides",   "outcomes",    "words",   "fair_rules",
                          "checks", "version", "assumptions", "$schema", "health_counts_units"};
  return keys;
}

/// The keys under which a ruleset defines names for its formulas.
constexpr std::array naming_keys{"stats", "rules", "let", "tables", "status", "metrics", "conditions"};
/// The keys whose values are no formulas.
constexpr std::array prose_keys{"help",  "label",       "verb",   "say",    "summary",
                                "words", "assumptions", "checks", "records"};

/// A list's items, where a single value is a list of one.
Names names_in(const Node* list) {
  Names names;
  if (!list) return names;
  for (const Node& item : list->is_scalar() ? std::span(list, 1) : std::span(list->children))
    names.push_back(fold_name(item.text));
  return names;
}

std::span<Node> entries_under(Node& document, std::string_view key) {
  const Node* map = document.find(key);
  return map && map->is_map() ? std::span(child_of(document, key).children) : std::span<Node>{};
}

/// Each name that a ruleset defines, with the key that it stands under.
std::vector<std::pair<std::string, std::string>> names_of(const Ruleset& game) {
  std::vector<std::pair<std::string, std::string>> names;
  if (game.origin) {
    for (const char* key : naming_keys) {
      const Node* map = game.origin->document.find(key);
      for (const Node& entry : map ? std::span(map->children) : std::span<const Node>{})
        names.emplace_back(fold_name(entry.key), key);
    }
    return names;
  }
  for (const Field& stat : game.schema.stats) names.emplace_back(stat.name, "stats");
  for (const Field& rule : game.schema.rules) names.emplace_back(rule.name, "rules");
  for (const OwnMetric& metric : game.metrics) names.emplace_back(metric.info.name, "metrics");
  return names;
}

std::size_t find_word(const std::string& text, const std::string& word, std::size_t from = 0) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  std::size_t at = text.find(word, from);
  while (at != std::string::npos && (is_letter(at - 1) || is_letter(at + word.size())))
    at = text.find(word, at + 1);
  return at;
}

/// Whether a formula or an effect names it.
bool uses_name(const Node& node, const std::string& name) {
  if (std::ranges::count(prose_keys, node.key) > 0) return false;
  return find_word(node.text, name) != std::string::npos || node.key.ends_with("." + name) ||
         std::ranges::any_of(node.children, [&](const Node& child) { return uses_name(child, name); });
}

/// Whether a file has its own meaning for a name that its base gained. Unless it is known to be old, it may
/// only be changing the base's, and is taken to be if it neither declares the name afresh nor uses it.
bool has_own_meaning(const Node& document, bool is_old, const std::string& name, const Ruleset& base) {
  return std::ranges::any_of(naming_keys, [&](const std::string& key) {
    const Node* map = document.find(key);
    if (!map) return false;
    const auto has_alias = [&](const Node& field) {
      return std::ranges::count(names_in(field.find("aliases")), name) > 0;
    };
    const Node* entry = map->find(name);
    if (!entry) return std::ranges::any_of(map->children, has_alias);
    const bool is_declared = (key == "stats" || key == "rules") && (!entry->is_map() || entry->find("type"));
    return is_old || is_declared || uses_name(document, name) ||
           std::ranges::count(names_of(base), std::pair(name, key)) == 0;
  });
}

/// Whether a file replaces or reads a part of its base that has been rewritten since the release.
bool rests_on_the_release(const Node& document, const Ruleset& base) {
  const auto defines = [](const Node& file, const std::string& name, const auto& keys) {
    return std::ranges::any_of(keys,
                               [&](const char* key) { return file.find(key) && file.find(key)->find(name); });
  };
  const auto is_touched = [&](const std::string& name) {
    return document.find(name) || defines(document, name, naming_keys) || uses_name(document, name);
  };
  constexpr std::array deeds{"actions", "triggers"};
  const auto replaces_a_deed = [&](const char* key) {
    return base.origin && document.find(key) &&
           std::ranges::any_of(document.find(key)->children, [&](const Node& deed) {
             return defines(base.origin->document, deed.key, deeds);
           });
  };
  return std::ranges::any_of(base.history->rewritten, is_touched) ||
         std::ranges::any_of(deeds, replaces_a_deed);
}

void set_aside(Node& node, const std::string& name, bool key_is_a_name = false) {
  constexpr std::string_view prefix = "base_";
  const auto add_prefix = [&](std::string& text) {
    for (std::size_t at = 0; (at = find_word(text, name, at)) != std::string::npos; at += prefix.size() + 1)
      text.insert(at, prefix);
  };
  const bool is_a_phrase = node.key == "say" || (node.key == "sentence" && node.is_scalar());
  for (std::size_t open = 0; is_a_phrase && (open = node.text.find('{', open)) != std::string::npos; ++open) {
    const std::size_t length = node.text.find('}', open) - open;
    std::string formula = node.text.substr(open, length);
    add_prefix(formula);
    node.text.replace(open, length, formula);
  }
  if (is_a_phrase || std::ranges::count(prose_keys, node.key) > 0) return;
  add_prefix(node.text);
  const bool holds_names = std::ranges::count(naming_keys, node.key) > 0;
  if (key_is_a_name || node.key.find('.') != std::string::npos) add_prefix(node.key);
  for (Node& child : node.children) set_aside(child, name, holds_names);
}

/// The base as an old file knew it: with the old values of its rules, and with the file's `own` names free.
Ruleset as_it_was(Ruleset base, const Names& own) {
  const auto is_own = [&](const std::string& name) { return std::ranges::count(own, name) > 0; };
  const auto free_names = [&](Ruleset& game) {
    std::erase_if(game.schema.stats, [&](const Field& stat) { return is_own(stat.name); });
    std::erase_if(game.schema.rules, [&](const Field& rule) { return is_own(rule.name); });
    std::erase_if(game.schema.report, is_own);
    std::erase_if(game.metrics, [&](const OwnMetric& metric) { return is_own(metric.info.name); });
  };
  if (!base.origin) {
    free_names(base);
    return base;
  }
  reading::Origin origin = *base.origin;
  for (const Node& rule : base.history->old_rules.children) {
    Node& fallback = child_of(child_of(child_of(origin.document, "rules"), rule.key), "default");
    fallback = scalar_node("default", rule.text, fallback.where);
  }
  for (const std::string& name : own) set_aside(origin.document, name);
  if (origin.document.find("words"))
    std::erase_if(child_of(origin.document, "words").children,
                  [&](const Node& part) { return is_own(part.key); });
  if (origin.native) {
    Ruleset native = *origin.native;
    free_names(native);
    origin.native = std::make_shared<const Ruleset>(std::move(native));
  }
  base.origin = std::make_shared<const reading::Origin>(std::move(origin));
  return base;
}

void double_braces(Node& node) {
  for (Node& child : node.children) double_braces(child);
  if (fold_name(node.key) != "say") return;
  for (std::size_t at = 0; (at = node.text.find_first_of("{}", at)) != std::string::npos; at += 2)
    node.text.insert(at, 1, node.text[at]);
}

/// Whether some words have braces that hold no path such as `self.health`, and so may be no formula.
bool has_plain_braces(const Node& node) {
  const std::size_t open = node.text.find('{');
  const std::string_view held =
      open == std::string::npos ? "" : std::string_view{node.text}.substr(open, node.text.rfind('}') - open);
  return (fold_name(node.key) == "say" && !held.empty() && held.find('.') == std::string_view::npos) ||
         std::ranges::any_of(node.children, has_plain_braces);
}

/// In version 1, a metric's health was the starting health, a stat's bounds did not hold its default, and a
/// warning had no formulas.
Node from_version_1(Node document) {
  if (document.find("warnings")) double_braces(child_of(document, "warnings"));
  for (Node& metric : entries_under(document, "metrics")) {
    if (metric.is_scalar()) {
      metric.children = {metric};
      metric.children[0].key = "formula";
      metric.kind = Node::Kind::map;
      metric.text.clear();
    }
    if (metric.find("formula")) child_of(metric, "formula").key = "at_start";
  }
  for (Node& stat : entries_under(document, "stats")) {
    if (stat.is_map() && !stat.find("loose_default"))
      stat.children.push_back(scalar_node("loose_default", "true", stat.where));
  }
  return document;
}

void spell_out_examples(Ruleset& ruleset) {
  const RosterIndex roster(*ruleset.roster);
  const OldNames names{ruleset.schema, roster, count_field(ruleset) != nullptr};
  for (const Side side : both_sides) names.spell_out_text(ruleset.schema.sides[side].example);
}

/// One file's ruleset, which may take more than one try.
class RulesetUpgrade {
 public:
  explicit RulesetUpgrade(const FindBase& find_base) : find_base_(find_base) {}

  /// A file that may be older than its base's rules is read with the release's if it fits those better.
  Ruleset read(const Node& document, FileVersion version) {
    const Names own = own_names(document, version);
    if (version == newest_file_version || !base_ || !base_->history || !base_->history->released)
      return read_on_base(document, version);
    const auto on_the_release = [document, version, released = base_->history->released] {
      const FindBase find_base = [&](const Node&) { return released(); };
      return RulesetUpgrade{find_base}.read_on_base(document, version);
    };
    const auto as_old = [&] {
      std::optional<Ruleset> old;
      Problems{}.attempt({}, "", [&] { old = on_the_release(); });
      if (old && !version) {
        add_doubt(*old, fmt::format("this file extends {0} as it was in version 1, with its units; with "
                                    "'version: {1}' it would extend today's",
                                    base_->schema.name, newest_file_version));
      }
      return old;
    };
    const bool seems_old = version == 1 || !own.empty() || rests_on_the_release(document, *base_);
    if (auto old = seems_old ? as_old() : std::nullopt) return *std::move(old);
    try {
      Ruleset ruleset = read_on_base(document, version);
      // A file that extends this one may still be old.
      History history = *ruleset.history;
      history.released = [on_the_release] { return std::make_shared<const Ruleset>(on_the_release()); };
      ruleset.history = std::make_shared<const History>(std::move(history));
      return ruleset;
    } catch (const BadInput&) {
      if (auto old = seems_old ? std::nullopt : as_old()) return *std::move(old);
      throw;
    }
  }

 private:
  static void add_doubt(Ruleset& ruleset, std::string doubt) {
    detail::Origin origin = *ruleset.origin;
    origin.doubts.push_back(std::move(doubt));
    ruleset.origin = std::make_shared<const detail::Origin>(std::move(origin));
  }

  Ruleset read_on_base(Node document, FileVersion version) {
    if (version != newest_file_version) {
      listed_ = names_in(document.find("newer_names"));
      std::erase_if(document.children,
                    [](const Node& entry) { return fold_name(entry.key) == "newer_names"; });
    }
    const Names own = own_names(document, version);
    if (own.empty()) return version ? compile(document, version == 1, own) : compile_either(document);
    try {
      return compile(document, true, own);
    } catch (const BadInput& as_old) {
      try {
        return compile(document, version == 1, {});
      } catch (const BadInput& as_new) {
        if (as_new.problems().size() < as_old.problems().size()) throw;
      }
      throw;
    }
  }

  /// A file with no version is an old one if only the braces in its warnings are amiss.
  Ruleset compile_either(const Node& document) const {
    try {
      return compile(document, false, {});
    } catch (const BadInput&) {
      if (!document.find("warnings") || !has_plain_braces(*document.find("warnings"))) throw;
      Node old = document;
      double_braces(child_of(old, "warnings"));
      Ruleset ruleset = compile(old, false, {});
      add_doubt(ruleset, "the braces in its warnings hold no formula, so they are shown as in version 1");
      return ruleset;
    }
  }

  Names own_names(const Node& document, FileVersion version) {
    const Node* extended = document.find("extends");
    if (!base_ && extended && extended->is_scalar()) base_ = find_base_(*extended);
    if (!base_ || !base_->history || version == newest_file_version) return {};
    Names own = base_->history->gained;
    std::erase_if(
        own, [&](const std::string& name) { return !has_own_meaning(document, version == 1, name, *base_); });
    return own;
  }

  Ruleset compile(const Node& document, bool is_old, const Names& own) const {
    const bool is_changed = is_old && base_ && base_->history;
    Ruleset ruleset = compile_ruleset(is_old ? from_version_1(document) : document, [&](const Node&) {
      return is_changed ? std::make_shared<const Ruleset>(as_it_was(*base_, own)) : base_;
    });
    if (is_old && ruleset.roster) spell_out_examples(ruleset);
    ruleset.history = history_of(document, is_old, own);
    for (const std::string& name : own) {
      add_doubt(
          ruleset,
          fmt::format(
              "'{0}' is this file's own, as it was in version 1; with 'version: {2}' it would be that of {1}",
              name, base_->schema.name, newest_file_version));
    }
    return ruleset;
  }

  /// What is left of the base's history, for the scenarios of this file and for those that extend it.
  std::shared_ptr<const History> history_of(const Node& document, bool is_old, const Names& own) const {
    History history = base_ && base_->history ? *base_->history : History{};
    std::erase_if(history.gained, [&](const std::string& name) { return std::ranges::count(own, name) > 0; });
    history.gained.insert(history.gained.end(), listed_.begin(), listed_.end());
    const Node* about = history.notice.find("about");
    if (is_old || (about && document.find(about->text))) history.notice = {};
    if (is_old) history.old_rules = {};
    history.released = nullptr;
    return std::make_shared<const History>(std::move(history));
  }

  const FindBase& find_base_;
  std::shared_ptr<const Ruleset> base_;
  Names listed_;  ///< Under `newer_names`, with which a file of version 1 told its own history.
};

History history_from(Node record, const Ruleset& game) {
  const Names first = names_in(record.find("first_names"));
  History history{.old_rules = child_of(record, "old_rules"), .notice = child_of(record, "notice")};
  for (const auto& [name, key] : names_of(game)) {
    if (std::ranges::count(first, name) + std::ranges::count(history.gained, name) == 0)
      history.gained.push_back(name);
  }
  return history;
}

std::shared_ptr<const Ruleset> released_game(const Node& record, const ReadGameFile& read_file) {
  const Node& files = *record.find("released");
  const GameFile rules = read_file(*files.find("rules"));
  Ruleset game = compile_ruleset(rules.text, rules.label, Registry{}, read_file);
  if (const Node* units = files.find("units")) {
    const GameFile sheet = read_file(*units);
    std::vector<std::string> notes;
    game.roster = std::make_shared<const Roster>(
        make_roster(parse_roster_source(sheet.text, sheet.label), game, notes));
  }
  game.history = std::make_shared<const History>(history_from(record, game));
  return std::make_shared<const Ruleset>(std::move(game));
}

}  // namespace

Ruleset with_history(Ruleset game, std::string_view record, const ReadGameFile& read_file) {
  if (record.empty()) return game;
  const Node document = parse_yaml(record, game.schema.name + "/upgrade.yaml");
  History history = history_from(document, game);
  if (const Node* released = document.find("released")) {
    history.released = [document, read_file] { return released_game(document, read_file); };
    history.rewritten = names_in(released->find("rewritten"));
  }
  game.history = std::make_shared<const History>(std::move(history));
  return game;
}

Ruleset read_ruleset(const Node& document, FileVersion version, const ReadGameFile& read_file,
                     const FindBase& find_base) {
  RulesetUpgrade upgrade{find_base};
  return read_with_own_keys(document, version, first_ruleset_keys(), [&](const Node& tried) {
    return upgrade.read(with_files_read(tried, read_file), version ? version : version_of(tried));
  });
}

}  // namespace battlecalc::upgrade
