#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// Rulesets by name. Each is built when it is first asked for. Reading is safe from many threads.
class Registry {
 public:
  /// Gets the registry, so that a ruleset can build on another, or on the one that it replaces.
  using Factory = std::function<Ruleset(const Registry&)>;

  /// Gives a schema that has only the name, title, summary and example sides, at less cost than the ruleset;
  /// or nothing, for a ruleset that is quick to build.
  using Cover = std::function<std::optional<Schema>()>;

  /// Either replaces a ruleset of the same name.
  void add(Ruleset ruleset);
  void add(std::string name, Factory factory, Cover cover = {});

  /// In alphabetical order.
  std::vector<std::string> names() const;
  bool contains(std::string_view name) const;
  /// Throws BadInput, with a suggestion, for an unknown name.
  std::shared_ptr<const Ruleset> at(std::string_view name) const;
  /// What a list of games shows in place of building this one, if it has a cover.
  std::optional<Schema> cover_of(std::string_view name) const;

 private:
  struct Entry;
  std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace battlecalc
