#include "framework/config/scenario/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/overrides.hpp"
#include "framework/config/scenario/read_setting.hpp"
#include "framework/config/scenario/read_side.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/compile.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"

namespace battlecalc {
namespace {

const std::vector<std::string>& scenario_keys() {
  static const std::vector<std::string> keys{"ruleset",    "attacker", "defender", "rules",   "roster",
                                             "simulation", "name",     "version",  "tactics", "waves"};
  return keys;
}

/// Takes out the keys that only hold anchors. Release 0.1 left those to the user unless they were one of its
/// own eight keys, or nearly so, and later keys must not take such a name over.
Node take_own_keys(Node& document) {
  constexpr std::size_t first_keys = 8;
  const auto reserved = std::span(scenario_keys()).first(first_keys);
  const auto own = std::ranges::stable_partition(document.children, [&](const Node& child) {
    return !is_template(child) || std::ranges::count(reserved, fold_name(child.key)) > 0 ||
           !did_you_mean(child.key, reserved).empty();
  });
  Node taken{.kind = Node::Kind::map,
             .children = {std::make_move_iterator(own.begin()), std::make_move_iterator(own.end())}};
  document.children.erase(own.begin(), own.end());
  return taken;
}

void check_is_scenario(const Node& document, bool has_ruleset) {
  if (document.is_null() && (has_ruleset || document.where.file.empty())) return;
  if (document.is_null())
    throw BadInput("the file is empty; `battlecalc new RULESET` writes a scenario", document.where);
  if (!document.is_map()) {
    throw BadInput("a scenario is a map with 'ruleset', 'attacker' and 'defender'", document.where);
  }
  if (kind_of_document(document) == FileKind::ruleset) {
    throw BadInput("this is a ruleset, not a scenario; `battlecalc new FILE` writes a scenario for it",
                   document.where);
  }
  check_version(document);
}

/// Reads one request, a part at a time. A part that the rest depends on throws as soon as it is wrong.
class FightReader {
 public:
  FightReader(const FightRequest& request, const Sources& sources)
      : request_(request), sources_(sources), document_(request.document) {}

  LoadedFight read() {
    read_outline();
    read_settings();
    read_ruleset();
    loaded_.fight.notes = doubts_about(*loaded_.fight.ruleset);
    read_rosters();
    read_scenario();
    problems_.throw_if_any();
    return std::move(loaded_);
  }

 private:
  /// What needs no schema: the top keys, and the overrides that replace one.
  void read_outline() {
    const std::vector<std::string>& keys = scenario_keys();
    overrides_ = read_overrides(request_.overrides, problems_);
    check_is_scenario(document_, request_.ruleset || !overrides_.empty());
    for (Problem& problem : repeated_keys(document_)) problems_.add(std::move(problem));
    anchors_ = take_own_keys(document_);
    check_indentation(keys);
    check_keys(document_, keys, problems_);
    std::erase_if(overrides_, [&](const Override& change) {
      const PathParts& parts = change.parts;
      const bool whole = parts.key.empty() && !parts.side() && std::ranges::count(keys, parts.head) > 0;
      const bool setting =
          (parts.head == "simulation" || parts.head == "tactics") && !parts.key.empty() && parts.unit.empty();
      if (setting && parts.head == "tactics") spell_out_tactics();
      if (whole || setting) override_key(whole ? document_ : child_of(document_, parts.head), change.value);
      return whole || setting;
    });
    if (const Node* name = document_.find("name")) {
      problems_.attempt(name->where, "name", [&] { loaded_.fight.name = text_of(*name); });
    }
  }

  /// `tactics: weakest` as the map that it is short for, so that one side's can be changed.
  void spell_out_tactics() {
    const Node* anchored = anchors_.find("tactics");
    if (anchored && !document_.find("tactics")) document_.children.push_back(*anchored);
    Node& tactics = child_of(document_, "tactics");
    if (!tactics.is_scalar()) return;
    for (const Side side : both_sides)
      tactics.children.push_back(scalar_node(std::string(name_of(side)), tactics.text, tactics.where));
    tactics.kind = Node::Kind::map;
  }

  /// Stats that were left level with their side would otherwise be so many unknown and repeated keys.
  void check_indentation(std::span<const std::string> keys) const {
    const auto is_known = [&](const Node& node) { return std::ranges::count(keys, fold_name(node.key)) > 0; };
    const auto pair =
        std::ranges::adjacent_find(document_.children, [&](const Node& above, const Node& below) {
          return is_known(above) && above.is_null() && !is_known(below) && below.is_scalar() &&
                 !is_template(below);
        });
    if (pair == document_.children.end()) return;
    throw BadInput({{fmt::format("unknown key {}; if it belongs under {}, indent it", in_quotes(pair[1].key),
                                 in_quotes(pair->key)),
                     pair[1].key_where, pair[1].key}});
  }

  void read_settings() {
    const Node& simulation = child_of(document_, "simulation");
    if (!simulation.is_map() && !simulation.is_null()) {
      return problems_.add("'simulation' must be a map, as in 'simulation: {trials: 1000}'", simulation.where,
                           "simulation");
    }
    apply_settings(loaded_.fight.settings, simulation, "simulation.", problems_);
  }

  /// A path on the command line starts at the working folder, not at the scenario's.
  FileAccess files_for(const Node& reference) const {
    const bool typed = sources_.files.folder && reference.key_where.file != document_.where.file;
    return typed ? FileAccess::beside("-", sources_.files.encoding) : sources_.files;
  }

  void read_ruleset() {
    auto& ruleset = loaded_.fight.ruleset = request_.ruleset;
    if (ruleset) return;
    if (const Node* reference = document_.find("ruleset")) {
      problems_.attempt(reference->where, "ruleset", [&] {
        ruleset = find_ruleset(*reference, {sources_.registry, files_for(*reference)});
      });
    } else {
      problems_.add("'ruleset' is missing" + suggest("", sources_.registry.names()), document_.where,
                    "ruleset");
    }
    if (!ruleset) problems_.throw_if_any();
  }

  void read_rosters() {
    const Ruleset& ruleset = *loaded_.fight.ruleset;
    std::optional<Roster> own;
    const auto add = [&](const RosterSource& source) {
      own = joined(std::move(own).value_or(Roster{}), make_roster(source, ruleset, loaded_.fight.notes));
    };
    const Node* reference = document_.find("roster");
    const bool sound = problems_.attempt(reference ? reference->where : Location{}, "roster", [&] {
      std::ranges::for_each(request_.rosters, add);
      if (reference && !reference->is_null()) add(read_roster_source(*reference, files_for(*reference)));
    });
    if (!sound) problems_.throw_if_any();
    loaded_.roster = ruleset.roster;
    if (own) loaded_.roster = std::make_shared<const Roster>(std::move(*own));
  }

  /// The scenario's `waves`, unless the defender is given in their place.
  const Node* waves() {
    const Node* waves = document_.find("waves");
    const Node* defender = document_.find("defender");
    const bool has_defender = defender && !defender->is_null();
    const bool battles = fights_battles(*loaded_.fight.ruleset);
    if (!request_.sides.defender.empty()) return nullptr;
    if (!waves) return has_defender || request_.open.defender || !battles ? nullptr : anchors_.find("waves");
    if (waves->is_null() || !require_battles(*waves)) return nullptr;
    if (has_defender && defender->key_where.file == waves->key_where.file)
      problems_.add("'waves' stands in place of 'defender'; keep only one of them", waves->start(), "waves");
    return waves;
  }

  bool require_battles(const Node& key) {
    const Ruleset& ruleset = *loaded_.fight.ruleset;
    if (fights_battles(ruleset)) return true;
    problems_.add(fmt::format("{} has its own order of battle, and takes no '{}'", ruleset.schema.name,
                              fold_name(key.key)),
                  key.start(), fold_name(key.key));
    return false;
  }

  std::vector<Unit> read_side(Side side, SideReader& reader) {
    const std::string name(name_of(side));
    const std::string& typed = request_.sides[side];
    const std::size_t problems_before = problems_.size();
    const Node given = typed.empty() ? child_of(document_, name) : scalar_node(name, typed, {"--" + name});
    const Node* in_waves = side == Side::defender ? waves() : nullptr;
    reader.places[name] = (in_waves ? *in_waves : given).start();
    WrittenSide written =
        in_waves ? reader.spell_out_waves(*in_waves) : WrittenSide{reader.spell_out(given, name)};
    for (const Override& change : overrides_) {
      if (change.parts.side() != side || problems_.size() > problems_before) continue;
      problems_.attempt(change.value.where, change.path, [&] { override_side(written, change, reader); });
    }
    if (written.maps.empty() && problems_.size() == problems_before && !request_.open[side]) {
      const std::string how =
          document_.where.file.empty() ? "name it with --" + name : "give its stats, or a roster's unit";
      problems_.add(fmt::format("'{}' is {}; {}", name, given.is_null() ? "missing" : "empty", how),
                    given.start(), name);
    }
    return reader.read_side(written, side, request_.open[side], loaded_.written[side]);
  }

  void read_tactics() {
    Scenario& scenario = loaded_.fight.scenario;
    if (const Node* tactics = document_.find("tactics")) {
      if (!tactics->is_null() && require_battles(*tactics))
        scenario.tactics = read_picks(*tactics, problems_);
    } else if (const Node* anchored = anchors_.find("tactics");
               anchored && fights_battles(*loaded_.fight.ruleset) && !scenario.is_duel()) {
      Problems of_a_users_own_key;
      scenario.tactics = read_picks(*anchored, of_a_users_own_key);
    }
  }

  void read_scenario() {
    const Ruleset& ruleset = *loaded_.fight.ruleset;
    const bool own_roster = loaded_.roster != ruleset.roster;
    const Roster joint = own_roster ? with_built_in(*loaded_.roster, ruleset) : Roster{};
    const RosterIndex roster(own_roster || !ruleset.roster ? joint : *ruleset.roster);
    SideReader reader{.schema = ruleset.schema,
                      .roster = roster,
                      .problems = problems_,
                      .battles = fights_battles(ruleset),
                      .count = count_field(ruleset)};
    const std::size_t problems_before = problems_.size();

    Scenario& scenario = loaded_.fight.scenario;
    for (const Side side : both_sides) scenario.sides[side] = read_side(side, reader);
    read_tactics();
    Node& rules = child_of(document_, "rules");
    for (const Override& change : overrides_) {
      if (change.parts.head == "rules" && change.parts.unit.empty()) {
        override_key(rules, change.value, ruleset.schema.rules);
      } else if (!change.parts.side()) {
        problems_.add(unknown_path(ruleset.schema, change.path), change.value.where, change.path);
      }
    }
    scenario.rules = reader.read_rules(rules);

    if (problems_.size() > problems_before) return;
    problems_.attempt(document_.where, "", [&] { add_own_checks(reader.places); });
  }

  /// Each points at its path's value or, where that was left to a default, at what holds it.
  void add_own_checks(const Places& places) {
    for (Problem& problem : scenario_problems(*loaded_.fight.ruleset, loaded_.fight.scenario)) {
      std::string path = problem.path;
      while (!places.contains(path) && path.find('.') != std::string::npos) path.erase(path.rfind('.'));
      if (problem.where.file.empty())
        problem.where = places.contains(path) ? places.at(path) : document_.where;
      problems_.add(std::move(problem));
    }
  }

  const FightRequest& request_;
  const Sources& sources_;
  Node document_;
  Node anchors_;  ///< The keys that may be the user's own.
  std::vector<Override> overrides_;
  Problems problems_;
  LoadedFight loaded_;
};

}  // namespace

LoadedFight read_fight(const FightRequest& request, const Sources& sources) {
  return FightReader(request, sources).read();
}

Node load_document(const std::filesystem::path& file, const std::string& encoding) {
  return parse_yaml_keeping_repeats(read_text(file, encoding), file_label(file));
}

}  // namespace battlecalc
