#pragma once

#include <functional>
#include <memory>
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

  /// Either replaces a ruleset of the same name.
  void add(Ruleset ruleset);
  /// `summary`, if it is given, spares `summary_of` from building the ruleset.
  void add(std::string name, Factory factory, std::function<std::string()> summary = {});

  /// In alphabetical order.
  std::vector<std::string> names() const;
  bool contains(std::string_view name) const;
  /// Throws BadInput, with a suggestion, for an unknown name.
  std::shared_ptr<const Ruleset> at(std::string_view name) const;
  std::string summary_of(std::string_view name) const;

 private:
  struct Entry;
  std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace battlecalc
