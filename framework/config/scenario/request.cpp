#include "framework/config/scenario/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/outline.hpp"
#include "framework/config/scenario/read_setting.hpp"
#include "framework/config/scenario/read_side.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/play/goal.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/compile.hpp"
#include "framework/ruleset/reading/origin.hpp"

namespace battlecalc {
namespace {

/// Points each mistake of `work` at its path's value or, where that was left to a default, at what holds it.
void with_locations(const Locations& locations, const std::invocable auto& work) {
  const auto placed = [&](std::vector<Problem> problems) {
    for (Problem& problem : problems) {
      std::string path = problem.path;
      while (!locations.contains(path) && path.find('.') != std::string::npos) path.erase(path.rfind('.'));
      if (problem.where.file.empty() && locations.contains(path)) problem.where = locations.at(path);
    }
    return problems;
  };
  try {
    work();
  } catch (const Refusal& refusal) {
    throw Refusal(placed(refusal.problems()));
  } catch (const BadInput& error) {
    throw BadInput(placed(error.problems()));
  }
}

/// An index takes longer to make than a small fight takes to solve, so each thread keeps its last.
std::shared_ptr<const RosterIndex> index_of_built_in(const std::shared_ptr<const Roster>& roster) {
  thread_local std::shared_ptr<const Roster> indexed;
  thread_local std::shared_ptr<const RosterIndex> index;
  if (indexed != roster) {
    index = std::make_shared<const RosterIndex>(*roster);
    indexed = roster;
  }
  return index;
}

/// Reads one request, a part at a time. A part that the rest depends on throws as soon as it is wrong.
class FightReader {
 public:
  FightReader(const Node& document, const FightRequest& request, const Sources& sources)
      : request_(request), sources_(sources), outline_(document, request, problems_) {}

  LoadedFight read() {
    if (const Node* name = document_.find("name"))
      problems_.attempt(name->where, "name", [&] { loaded_.fight.name = text_of(*name); });
    read_settings();
    read_ruleset();
    loaded_.fight.notes = doubts_about(*loaded_.fight.ruleset);
    read_rosters();
    read_definitions();

    const Ruleset& ruleset = *loaded_.fight.ruleset;
    const Roster* own = loaded_.roster != ruleset.roster ? loaded_.roster.get() : nullptr;
    const Roster joint = own ? with_built_in(*own, ruleset) : Roster{};
    const std::shared_ptr<const RosterIndex> index = own || !ruleset.roster
                                                         ? std::make_shared<const RosterIndex>(joint)
                                                         : index_of_built_in(ruleset.roster);
    upgrade::scenario(outline_, {ruleset, own, *index, items_});

    read_expectations();
    read_scenario(*index);
    // How the ruleset was read may be why it lacks a unit or a stat.
    if (problems_.size() > 0) {
      for (const std::string& doubt : doubts_about(ruleset)) problems_.add("note: " + doubt, {});
    }
    problems_.throw_if_any();
    std::ranges::move(upgrade::notices(document_, loaded_.fight), std::back_inserter(loaded_.fight.notes));
    return std::move(loaded_);
  }

 private:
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
        ruleset = find_ruleset(*reference, {sources_.registry, files_for(*reference)}, version_);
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
    loaded_.given_rosters = request_.rosters;
    const auto add = [&](RosterSource& source) {
      if (!source.manner) source.manner = upgrade::manner_of(version_);
      own = joined(std::move(own).value_or(Roster{}), make_roster(source, ruleset, loaded_.fight.notes));
    };
    const Node* reference = document_.find("roster");
    const bool sound = problems_.attempt(reference ? reference->where : Location{}, "roster", [&] {
      std::ranges::for_each(loaded_.given_rosters, add);
      if (!reference || reference->is_null()) return;
      RosterSource named = read_roster_source(*reference, files_for(*reference));
      add(named);
    });
    if (!sound) problems_.throw_if_any();
    loaded_.roster = ruleset.roster;
    if (own) loaded_.roster = std::make_shared<const Roster>(std::move(*own));
  }

  /// Reads a key that later ones rest on.
  void read_definition(const std::string& key, const std::invocable<const Node&> auto& read) {
    const Node* node = document_.find(key);
    if (node && !problems_.attempt(node->where, key, [&] { read(*node); })) problems_.throw_if_any();
  }

  void read_definitions() {
    const Schema& schema = loaded_.fight.ruleset->schema;
    read_definition("let", [&](const Node& let) { lets_ = read_lets(let); });
    read_definition("items", [&](const Node& items) {
      items_ = read_items(items, schema, files_for(items), upgrade::manner_of(version_), loaded_.fight.notes);
      if (const auto& origin = loaded_.fight.ruleset->origin) items_.default_of = origin->default_of;
    });
  }

  void read_expectations() {
    if (const Node* expect = document_.find("expect"); expect && !expect->is_null())
      problems_.attempt(expect->where, "expect", [&] { expectations_ = read_expect(*expect); });
  }

  /// Keeps what an analysis needs to work the formulas out again, and puts the gear on.
  void finish_scenario(WrittenScenario written) {
    Fight& fight = loaded_.fight;
    if (lets_.fields.empty() && items_.all.empty() && expectations_.empty() && written.formulas.empty())
      return;
    written.expectations = std::make_shared<const std::vector<Expectation>>(expectations_);
    written.scenario = fight.scenario;
    written.lets = lets_.values;
    written.let_fields = std::make_shared<const std::vector<Field>>(lets_.fields);
    written.items = std::make_shared<const Items>(std::move(items_));
    for (std::size_t let = lets_.fields.size(); let-- > 0;) {
      if (!lets_.formulas[let].value) continue;
      written.formulas.insert(written.formulas.begin(),
                              {{StatPath::Kind::let, &(*written.let_fields)[let]}, lets_.formulas[let]});
    }
    fight.written = std::make_shared<const WrittenScenario>(written);
    fight.scenario = finish(fight.ruleset->schema, std::move(written));
  }

  /// The scenario's `waves`, unless the defender is given in their place.
  const Node* waves() {
    const Node* waves = document_.find("waves");
    const Node* defender = document_.find("defender");
    const bool has_defender = defender && !defender->is_null();
    if (!waves || waves->is_null() || !outline_.typed.defender.is_null() || !require_battles(*waves))
      return nullptr;
    if (has_defender && defender->key_where.file == waves->key_where.file)
      problems_.add("'waves' stands in place of 'defender'; keep only one of them", waves->start(), "waves");
    return waves;
  }

  bool require_battles(const Node& key) {
    const Ruleset& ruleset = *loaded_.fight.ruleset;
    if (fights_battles(ruleset)) return true;
    problems_.add(no_battles(ruleset.schema, fold_name(key.key)), key.start(), fold_name(key.key));
    return false;
  }

  std::vector<Unit> read_side(Side side, SideReader& reader) {
    const std::string name(name_of(side));
    const Node& typed = outline_.typed[side];
    const std::size_t problems_before = problems_.size();
    const Node given = typed.is_null() ? child_of(document_, name) : typed;
    const Node* in_waves = side == Side::defender ? waves() : nullptr;
    reader.locations[name] = (in_waves ? *in_waves : given).start();
    WrittenSide written = in_waves ? reader.expand_waves(*in_waves) : WrittenSide{reader.expand(given, name)};
    for (const Override& change : outline_.overrides) {
      if (change.parts.side() != side || problems_.size() > problems_before) continue;
      problems_.attempt(change.value.where, change.path, [&] { override_side(written, change, reader); });
    }
    if (written.maps.empty() && problems_.size() == problems_before && !request_.open[side]) {
      const std::string how =
          document_.where.file.empty() ? "name it with --" + name : "give its stats, or a roster's unit";
      problems_.add(fmt::format("'{}' is {}; {}", name, given.is_null() ? "missing" : "empty", how),
                    given.start(), name);
    }
    SideReader::ReadUnit first;
    std::vector<Unit> entries = reader.read_side(written, side, request_.open[side], first);
    loaded_.written[side] = std::move(first.written);
    loaded_.written_count[side] = first.unit.count;
    loaded_.written_status[side] = std::move(first.unit.status);
    loaded_.written_gear[side] = std::move(first.gear);
    return entries;
  }

  void read_scenario(const RosterIndex& roster) {
    const Ruleset& ruleset = *loaded_.fight.ruleset;
    SideReader reader{.schema = ruleset.schema,
                      .roster = roster,
                      .problems = problems_,
                      .battles = fights_battles(ruleset),
                      .count = count_field(ruleset),
                      .lets = &lets_,
                      .items = &items_};
    const std::size_t problems_before = problems_.size();

    Scenario& scenario = loaded_.fight.scenario;
    for (const Side side : both_sides) scenario.sides[side] = read_side(side, reader);
    Node& rules = child_of(document_, "rules");
    for (const Override& change : outline_.overrides) {
      if (const PathParts parts = change.parts.within(ruleset.schema);
          parts.head == "rules" && parts.unit.empty()) {
        Node value = change.value;
        value.key = parts.key;
        override_key(rules, std::move(value), ruleset.schema.rules);
      } else if (!change.parts.side()) {
        problems_.add(unknown_path(ruleset.schema, change.path), change.value.where, change.path);
      }
    }
    scenario.rules = reader.read_rules(rules);
    const Node* tactics = document_.find("tactics");
    if (tactics && !tactics->is_null() && require_battles(*tactics))
      read_tactics(*tactics, ruleset, scenario, problems_);

    if (problems_.size() > problems_before) return;
    problems_.attempt(document_.where, "", [&] {
      with_locations(reader.locations, [&] {
        finish_scenario(std::move(reader.written));
        check_scenario(ruleset, scenario);
      });
    });
    // A goal's formula may read the units and the rules.
    if (!scenario.goal.empty() && problems_.size() == problems_before && request_.open == PerSide<bool>{})
      problems_.attempt(tactics->find("goal")->where, "tactics.goal",
                        [&] { return play::Goal{ruleset, scenario}; });
  }

  const FightRequest& request_;
  const Sources& sources_;
  Problems problems_;
  Outline outline_;
  Node& document_ = outline_.document;
  FileVersion version_ = version_of(document_);  ///< Only for the upgrade step.
  Lets lets_;
  Items items_;
  std::vector<Expectation> expectations_;
  LoadedFight loaded_;
};

}  // namespace

LoadedFight read_fight(const FightRequest& request, const Sources& sources) {
  return upgrade::read_scenario(
      request.document, [&](const Node& document) { return FightReader(document, request, sources).read(); });
}

Node load_document(const std::filesystem::path& file, const std::string& encoding) {
  return parse_yaml_keeping_repeats(read_text(file, encoding), file_label(file));
}

}  // namespace battlecalc
