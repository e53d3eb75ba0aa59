#include "framework/config/sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/config/game_folder.hpp"
#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// Follows `extends` from file to file.
struct RulesetSearch {
  const Registry& registry;
  std::vector<std::filesystem::path> chain{};

  std::shared_ptr<const Ruleset> find(const Node& reference, const FileAccess& files, FileVersion version) {
    if (reference.is_map()) return compile(reference, files, version);
    const std::string name = text_of(reference);
    if (name.empty()) {
      throw BadInput(fmt::format("name a ruleset{}", suggest("", registry.names())), reference.where);
    }
    const bool is_a_path = name.find_first_of("./") != std::string::npos ||
                           (files.folder && is_game_folder(*files.folder / name));
    if (registry.contains(name) || !is_a_path) return registry.at(name);

    const std::filesystem::path path = files.resolve(reference);
    const std::filesystem::path file = main_file_of(path);
    enter(file, reference.where);
    const Node document = parse_yaml(read_text(file, files.encoding), file_label(file));
    if (document.find("attacker") && document.find("ruleset")) {
      throw BadInput(in_quotes(name) + " is a scenario, not a ruleset", reference.where);
    }
    auto ruleset = compile(document, FileAccess::beside(file, files.encoding), upgrade::passed_on(version));
    chain.pop_back();
    return file == path ? ruleset : with_folder_units(*ruleset, path, files.encoding);
  }

  std::shared_ptr<const Ruleset> located(const Node& reference, const FileAccess& files,
                                         FileVersion version) {
    std::shared_ptr<const Ruleset> ruleset;
    Problems problems;
    problems.attempt(reference.where, "", [&] { ruleset = find(reference, files, version); });
    problems.throw_if_any();
    return ruleset;
  }

  std::shared_ptr<const Ruleset> compile(const Node& document, const FileAccess& files, FileVersion version) {
    if (document.find("version")) version = version_of(document);
    return std::make_shared<const Ruleset>(
        upgrade::read_ruleset(document, version, files_on_disk(files),
                              [&](const Node& base) { return located(base, files, version); }));
  }

  void enter(const std::filesystem::path& file, const Location& where) {
    const auto same = [&](const auto& earlier) { return is_same_file(earlier, file); };
    const bool cycle = std::ranges::any_of(chain, same);
    chain.push_back(file);
    if (cycle) {
      std::vector<std::string> names;
      for (const auto& link : chain) names.push_back(file_label(link.filename()));
      throw BadInput(fmt::format("'extends' goes round in a cycle: {}", fmt::join(names, " extends ")),
                     where);
    }
    if (chain.size() > max_file_chain) {
      throw Refusal(fmt::format("'extends' runs through more files than the limit of {}", max_file_chain),
                    where);
    }
  }
};

}  // namespace

std::shared_ptr<const Ruleset> find_ruleset(const Node& reference, const Sources& sources,
                                            FileVersion version) {
  return RulesetSearch{sources.registry}.located(reference, sources.files, version);
}

std::shared_ptr<const Ruleset> parse_ruleset(std::string_view text, const std::string& file,
                                             const Registry& registry) {
  return RulesetSearch{registry}.compile(parse_yaml_keeping_repeats(text, file), {}, {});
}

std::shared_ptr<const Ruleset> find_ruleset(const std::string& name_or_path, const Sources& sources) {
  return find_ruleset(scalar_node("ruleset", name_or_path), sources);
}

}  // namespace battlecalc
