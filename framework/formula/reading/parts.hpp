#pragma once

#include <string>

#include "framework/formula/checking/binder.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::formula {

/// Reads the keys that describe scenarios and reports into the compilation's schema.
void read_schema(const Section& file, Compilation& compilation);
/// Reads `headline` and `report`, once the metrics are known.
void read_report(const Section& file, Compilation& compilation);
/// Reads `let`, `tables` and `status`.
void read_names(const Section& file, Compilation& compilation);
/// Reads `stats` and `rules`, and finds the health.
void read_fields(const Section& file, Compilation& compilation);
/// Reads `records` into the schema.
void read_records(const Section& file, Compilation& compilation);
/// A value that is declared as a stat is, such as a status or a parameter. Its default is no formula.
Field read_field(const Node& declaration, const std::string& name, Compilation& compilation);
/// Values for some of the schema's rules.
Stats read_rules(const Node* map, Compilation& compilation);

/// A blow that always lands, is never critical and does nothing.
DuelSlots harmless_blow();
/// What a duel is until its file says otherwise. It lacks only damage.
DuelSlots plain_duel(const std::string& health);
/// Replaces the parts of `duel` that the file gives.
void compile_duel(const Section& file, Compilation& compilation, DuelSlots& duel);

/// Each is null if it is not given.
struct BlowNodes {
  const Node* crit;
  const Node* hit;
  const Node* damage;
  const Node* effects;
  bool is_attack = true;
};

/// Replaces the parts of `blow` that are given.
void compile_blow(const BlowNodes& nodes, Binder& attack, Compilation& compilation, DuelSlots& blow);

/// Reads `target` and `strikes` into `duel`, and `actions` and `triggers` too. `base` has the parts of the
/// blow that the file does not give.
void compile_actions(const Section& file, const DuelSlots& base, Compilation& compilation, DuelSlots& duel);

/// The parts of an attack share one binder, and so their named rolls.
HitSlot compile_hit(const Node& node, Binder& attack, Compilation& compilation);
CritSlot compile_crit(const Node& node, Binder& attack, Compilation& compilation);
DamageSlot compile_damage(const Node& node, Binder& attack, Compilation& compilation);
/// Sets `duel.effects`, and returns them in words.
std::string compile_effects(const BlowNodes& nodes, Binder& attack, Compilation& compilation,
                            DuelSlots& duel);
/// Adds the rolls that a finished attack's parts share to `duel.shared_roll`.
void add_shared_rolls(const Binder& attack, DuelSlots& duel);

ScheduleSlot compile_schedule(const Node& node, Compilation& compilation);

/// Adds what is under `warnings` to `ruleset.warn`, and any default that breaks its bounds to
/// `ruleset.check`.
void compile_warnings(const Node* warnings, Compilation& compilation, Ruleset& ruleset);

/// Adds the metrics under `metrics` to the ruleset's own.
void compile_metrics(const Node* metrics, Compilation& compilation, Ruleset& ruleset);

}  // namespace battlecalc::formula
