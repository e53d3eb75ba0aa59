#include "framework/config/roster/name_index.hpp"

#include <fmt/format.h>

#include <set>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {

void NameIndex::add(const std::string& id, const std::string& name) {
  if (!id.empty()) ids_.emplace(fold_name(id), size());
  if (!name.empty()) names_.emplace(fold_name(name), size());
  labels_.push_back(id.empty() ? name : id);
}

bool NameIndex::has_exactly(std::string_view name) const {
  const std::string folded = fold_name(name);
  return ids_.contains(folded) || names_.contains(folded);
}

std::vector<std::size_t> NameIndex::matches(std::string_view name) const {
  const std::string folded = fold_name(name);
  if (folded.empty()) return {};
  std::set<std::size_t> found;
  for (const auto* keys : {&ids_, &names_}) {
    for (auto [entry, end] = keys->equal_range(folded); entry != end; ++entry) found.insert(entry->second);
    if (!found.empty()) return {found.begin(), found.end()};
  }
  for (const auto* keys : {&ids_, &names_}) {
    for (auto entry = keys->lower_bound(folded); entry != keys->end() && entry->first.starts_with(folded);
         ++entry) {
      found.insert(entry->second);
    }
  }
  return {found.begin(), found.end()};
}

std::size_t NameIndex::find(std::string_view name, std::string_view noun) const {
  const std::vector<std::size_t> found = matches(name);
  if (found.size() == 1) return found.front();
  if (found.empty())
    throw BadInput(fmt::format("unknown {} {}{}", noun, in_quotes(name), suggest(name, labels_)));
  std::vector<std::string> candidates;
  candidates.reserve(found.size());
  for (const std::size_t place : found) candidates.push_back(printable(labels_[place]));
  constexpr std::size_t most_listed = 30;
  throw BadInput(fmt::format("the {} {} is ambiguous; it could be {}", noun, in_quotes(name),
                             list_in_words(candidates, "or", most_listed)));
}

const Unit& RosterIndex::unit(std::string_view name) const {
  if (roster.units.empty()) {
    throw BadInput(
        fmt::format("there is no roster to find the unit {} in; name one with 'roster:' or --roster, or "
                    "give the unit's stats",
                    in_quotes(name)));
  }
  return roster.units[units.find(name, "unit")];
}

const Roster::Group& RosterIndex::group(std::string_view name, std::string_view noun) const {
  return roster.groups[groups.find(name, noun)];
}

}  // namespace battlecalc
