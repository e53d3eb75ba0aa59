#include "battlecalc/ruleset/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "battlecalc/document/names.hpp"

namespace battlecalc {

struct Registry::Entry {
  std::string name;
  std::string folded_name;
  Factory factory;
  std::mutex building;
  std::shared_ptr<const Ruleset> ruleset;
};

void Registry::add(Ruleset ruleset) {
  std::string name = ruleset.schema.name;
  add(std::move(name), [built = std::move(ruleset)](const Registry&) { return built; });
}

void Registry::add(std::string name, Factory factory) {
  auto entry = std::make_shared<Entry>();
  entry->folded_name = fold_name(name);
  entry->name = std::move(name);
  entry->factory = std::move(factory);
  std::erase_if(entries_, [&](const auto& other) { return other->folded_name == entry->folded_name; });
  const auto place = std::ranges::upper_bound(entries_, entry->folded_name, {}, &Entry::folded_name);
  entries_.insert(place, std::move(entry));
}

std::vector<std::string> Registry::names() const {
  std::vector<std::string> names(entries_.size());
  std::ranges::transform(entries_, names.begin(), &Entry::name);
  return names;
}

bool Registry::contains(std::string_view name) const {
  return std::ranges::binary_search(entries_, fold_name(name), {}, &Entry::folded_name);
}

std::shared_ptr<const Ruleset> Registry::at(std::string_view name) const {
  const auto found = std::ranges::find(entries_, fold_name(name), &Entry::folded_name);
  if (found == entries_.end()) {
    const std::vector<std::string> known = names();
    std::string advice = did_you_mean(name, known);
    if (advice.empty()) advice = fmt::format("; there are {}", fmt::join(known, ", "));
    throw BadInput(fmt::format("unknown ruleset '{}'{}", name, advice));
  }
  Entry& entry = **found;
  const std::scoped_lock lock{entry.building};
  if (!entry.ruleset) entry.ruleset = std::make_shared<const Ruleset>(entry.factory(*this));
  return entry.ruleset;
}

}  // namespace battlecalc
