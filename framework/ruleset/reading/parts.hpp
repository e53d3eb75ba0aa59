#pragma once

#include <string>

#include "framework/formula/checking/binder.hpp"
#include "framework/ruleset/keys.hpp"
#include "framework/ruleset/reading/origin.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::reading {

using namespace formula;

/// Reads the keys that describe scenarios and reports into the compilation's schema.
void read_schema(const Section& file, Compilation& compilation);
/// Reads `headline`, `sentence` and `report`, once the metrics are known.
void read_report(const Section& file, Compilation& compilation, Ruleset& ruleset);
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

/// The name and the parameters in a key such as `edge(kind)`.
std::pair<std::string, std::vector<std::string>> read_signature(const Node& entry, Compilation& compilation);

/// Replaces the parts of `rules` that the file gives. `read_the_rest` binds any other formulas.
void read_combat(const Section& file, Compilation& compilation, battle::Rules& rules,
                 const std::function<void()>& read_the_rest);

/// Reads `warnings` and `refusals`, and adds any default that breaks its bounds to `ruleset.check`.
void compile_warnings(const Section& file, Compilation& compilation, Ruleset& ruleset);

/// What the formula that is a stat's default must come to.
Need need_of_default(const Field& stat);
/// Works out the defaults that are formulas of a unit's own stats.
DefaultOf compile_defaults(Compilation& compilation);

/// Adds the metrics under `metrics` to the ruleset's own.
void compile_metrics(const Node* metrics, Compilation& compilation, Ruleset& ruleset, battle::Rules& rules);

}  // namespace battlecalc::reading
