#include "framework/ruleset/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>

#include "framework/document/names.hpp"

namespace battlecalc {

struct Registry::Entry {
  std::string name;
  std::string folded_name;
  Factory factory;
  Cover cover;
  std::shared_ptr<Entry> replaced;

  std::shared_ptr<const Ruleset> build(const Registry& registry) {
    const std::scoped_lock lock{mutex};
    if (is_being_built) {
      if (replaced == nullptr) throw BadInput(fmt::format("the ruleset '{}' builds on itself", name));
      return replaced->build(registry);
    }
    if (ruleset) return ruleset;
    is_being_built = true;
    const std::unique_ptr<bool, void (*)(bool*)> done{&is_being_built, [](bool* flag) { *flag = false; }};
    return ruleset = std::make_shared<const Ruleset>(factory(registry));
  }

  std::recursive_mutex mutex;
  bool is_being_built = false;
  std::shared_ptr<const Ruleset> ruleset;
};

void Registry::add(Ruleset ruleset) {
  std::string name = ruleset.schema.name;
  add(std::move(name), [built = std::move(ruleset)](const Registry&) { return built; });
}

void Registry::add(std::string name, Factory factory, Cover cover) {
  auto entry = std::make_shared<Entry>();
  entry->folded_name = fold_name(name);
  entry->name = std::move(name);
  entry->factory = std::move(factory);
  entry->cover = std::move(cover);
  auto place = std::ranges::lower_bound(entries_, entry->folded_name, {}, &Entry::folded_name);
  if (place != entries_.end() && (*place)->folded_name == entry->folded_name) {
    entry->replaced = *place;
    place = entries_.erase(place);
  }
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
  return (*found)->build(*this);
}

std::optional<Schema> Registry::cover_of(std::string_view name) const {
  const auto found = std::ranges::find(entries_, fold_name(name), &Entry::folded_name);
  std::optional<Schema> cover = found != entries_.end() && (*found)->cover ? (*found)->cover() : std::nullopt;
  if (cover) cover->name = (*found)->name;
  return cover;
}

}  // namespace battlecalc
