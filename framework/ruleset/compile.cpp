#include "framework/ruleset/compile.hpp"

#include <filesystem>

#include "framework/battle/rules/rules.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/reading/origin.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc {
namespace reading {
namespace {

/// Without its base, the rest of a file would only seem to be wrong.
std::shared_ptr<const Ruleset> find_extended(const Node& document, const FindBase& find_base) {
  const Node* name = document.find("extends");
  if (name == nullptr) return nullptr;
  if (!name->is_scalar()) throw BadInput("'extends' must name a ruleset", name->where);
  std::shared_ptr<const Ruleset> base;
  Problems problems;
  problems.attempt(name->where, "", [&] { base = find_base(*name); });
  problems.throw_if_any();
  if (!base->has_combat()) {
    throw BadInput(in_quotes(name->text) + " is no duel of four policies, so it cannot be extended",
                   name->where);
  }
  return base;
}

std::string name_of_ruleset(const Section& file, const Node& document, Compilation& compilation) {
  const Node* given = file["name"];
  const std::string name = given != nullptr
                               ? compilation.read_text(*given)
                               : printable(std::filesystem::path{document.where.file}.stem().string());
  return name.empty() ? "ruleset" : name;
}

void compile_document(const Node& document, Compilation& compilation, Ruleset& ruleset) {
  const Section file{document, "a ruleset", keys_of("ruleset"), compilation,
                     Section::OtherKeys::may_hold_anchors};
  compilation.schema.name = name_of_ruleset(file, document, compilation);
  read_schema(file, compilation);
  if (!ruleset.duel && compilation.health.empty()) {
    compilation.problems.add(
        "a ruleset needs a number among its 'stats' that is called health or has role: health",
        file["stats"] != nullptr ? file["stats"]->key_where : document.where);
  }
  battle::Rules rules =
      ruleset.duel ? battle::rules_of(*ruleset.duel) : battle::Rules{.health = own(compilation.health)};
  for (const battle::StatusRules& status : rules.statuses) compilation.statuses.push_back({status.name});
  read_names(file, compilation);
  read_combat(file, compilation, rules, [&] {
    compile_metrics(file["metrics"], compilation, ruleset, rules);
    compile_warnings(file, compilation, ruleset);
    read_report(file, compilation, ruleset);
  });
  ruleset.duel.reset();
  ruleset.combat = std::make_shared<const battle::Rules>(std::move(rules));
  if (compilation.explodes) {
    compilation.schema.assumptions.emplace_back(
        "An exact answer leaves out explosions of a die that have a chance below 1e-12.");
  }
}

}  // namespace
}  // namespace reading

Ruleset compile_ruleset(const Node& document, const FindBase& find_base) {
  using namespace reading;
  if (!document.is_map())
    throw BadInput("a ruleset is a map, with keys such as 'stats' and 'damage'", document.where);
  const std::shared_ptr<const Ruleset> base = find_extended(document, find_base);
  auto origin = std::make_shared<Origin>(origin_of(with_files_read(document, files_on_disk()), base));

  Ruleset ruleset = origin->native ? *origin->native : Ruleset{};
  if (base) ruleset.roster = base->roster;
  ruleset.schema.title.clear();
  // Its formulas may read any of the base's stats.
  for (Field& stat : ruleset.schema.stats) stat.only_with.clear();
  Compilation compilation{.schema = ruleset.schema};
  for (Problem& problem : repeated_keys(document)) compilation.problems.add(std::move(problem));
  compilation.problems.attempt(document.where, "",
                               [&] { compile_document(origin->document, compilation, ruleset); });
  compilation.problems.throw_if_any();
  origin->default_of = compile_defaults(compilation);
  ruleset.schema = std::move(compilation.schema);
  if (base && document.find("summary") == nullptr)
    ruleset.schema.summary = base->schema.name + ", with changes";
  origin->doubts = std::move(compilation.doubts);
  ruleset.origin = std::move(origin);
  return ruleset;
}

std::vector<std::string> doubts_about(const Ruleset& ruleset) {
  if (ruleset.origin == nullptr) return {};
  std::vector<std::string> notes;
  for (const std::string& doubt : ruleset.origin->doubts) notes.push_back(ruleset.schema.name + ": " + doubt);
  return notes;
}

Ruleset compile_ruleset(std::string_view text, const std::string& file, const Registry& registry,
                        const ReadGameFile& read) {
  Ruleset ruleset = compile_ruleset(with_files_read(parse_yaml_keeping_repeats(text, file), read),
                                    [&](const Node& name) { return registry.at(name.text); });
  auto origin = std::make_shared<reading::Origin>(*ruleset.origin);
  origin->text = text;
  origin->read_file = read;
  ruleset.origin = std::move(origin);
  return ruleset;
}

std::string yaml_of(const Ruleset& ruleset) {
  if (ruleset.origin == nullptr || ruleset.origin->text.empty()) return "";
  return with_files_carried(ruleset.origin->text, ruleset.origin->read_file);
}

}  // namespace battlecalc
