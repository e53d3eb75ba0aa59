#include "framework/config/roster/name_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

std::string letters_of(std::string_view name) {
  std::string letters = fold_name(name);
  std::erase(letters, '_');
  return letters;
}

}  // namespace

void NameIndex::add(const std::string& id, const std::string& name) {
  if (!id.empty()) ids_.emplace(fold_name(id), size());
  if (!name.empty()) names_.emplace(fold_name(name), size());
  const bool id_adds = !id.empty() && !name.empty() && letters_of(id) != letters_of(name);
  labels_.push_back(id_adds ? fmt::format("{} ({})", id, name) : id.empty() ? name : id);
  if (id_adds || id.empty()) spellings_.push_back(name);
  // A number is near to nothing that was typed as a name.
  if (!id_adds || !std::ranges::all_of(id, is_digit)) spellings_.push_back(id);
}

bool NameIndex::has_exactly(std::string_view name) const {
  const std::string folded = fold_name(name);
  return ids_.contains(folded) || names_.contains(folded);
}

std::vector<std::size_t> NameIndex::matches(std::string_view name) const {
  const std::string folded = fold_name(name);
  if (folded.empty()) return {};
  std::vector<std::size_t> found = matches_before(folded, preferred_);
  return found.empty() ? matches_before(folded, SIZE_MAX) : found;
}

std::vector<std::size_t> NameIndex::matches_before(const std::string& folded, std::size_t last) const {
  if (last == 0) return {};
  std::set<std::size_t> found;
  for (const auto* keys : {&ids_, &names_}) {
    for (auto [entry, end] = keys->equal_range(folded); entry != end; ++entry) {
      if (entry->second < last) found.insert(entry->second);
    }
    if (!found.empty()) return {found.begin(), found.end()};
  }
  for (const auto* keys : {&ids_, &names_}) {
    for (auto entry = keys->lower_bound(folded); entry != keys->end() && entry->first.starts_with(folded);
         ++entry) {
      if (entry->second < last) found.insert(entry->second);
    }
  }
  return {found.begin(), found.end()};
}

std::size_t NameIndex::find(std::string_view name, std::string_view noun) const {
  const std::vector<std::size_t> found = matches(name);
  if (found.size() == 1) return found.front();
  if (found.empty())
    throw BadInput(fmt::format("unknown {} {}{}", noun, in_quotes(name), suggest(name, spellings_)));
  std::vector<std::string> candidates;
  candidates.reserve(found.size());
  for (const std::size_t place : found) candidates.push_back(printable(labels_[place]));
  constexpr std::size_t most_listed = 30;
  throw BadInput(fmt::format("the {} {} is ambiguous; it could be {}", noun, in_quotes(name),
                             list_in_words(candidates, "or", most_listed)));
}

std::string NameIndex::singular(const std::string& name) const {
  using Respelling = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Respelling, 6> endings{
      {{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"ves", "fe"}, {"men", "man"}}};
  if (!matches(name).empty()) return name;
  const std::string folded = fold_name(name);
  for (const auto& [plural, one] : endings) {
    if (!folded.ends_with(plural)) continue;
    std::string stem = folded.substr(0, folded.size() - plural.size()).append(one);
    if (has_exactly(stem)) return stem;
  }
  return name;
}

std::string NameIndex::doubt_about(std::string_view name) const {
  const std::vector<std::size_t> found = has_exactly(name) ? std::vector<std::size_t>{} : matches(name);
  if (found.size() != 1) return "";
  const std::string words = "_" + fold_name(name) + "_";
  std::vector<std::string> others;
  for (const auto& [folded, place] : names_) {
    if (place != found.front() && ("_" + folded + "_").find(words) != std::string::npos)
      others.push_back(printable(labels_[place]));
  }
  if (others.empty()) return "";
  constexpr std::size_t most_listed = 3;
  return fmt::format("{} is taken to mean {}, and not {}", in_quotes(name), printable(labels_[found.front()]),
                     list_in_words(others, "or", most_listed));
}

RosterIndex::RosterIndex(const Roster& indexed)
    : roster(indexed), units(indexed.units), groups(indexed.groups) {
  for (const Roster::BadRow& row : roster.bad_rows) (row.is_group ? groups : units).add(row.id, row.name);
}

BadInput RosterIndex::mistakes_in_row(std::size_t place, bool is_group) const {
  const Roster::BadRow& row = *std::ranges::find_if(
      roster.bad_rows, [&](const Roster::BadRow& each) { return each.is_group == is_group && place-- == 0; });
  std::vector<Problem> problems = row.problems;
  if (!row.is_no_mistake)
    problems.push_back({in_quotes(row.name) + " cannot be used, as the roster has a mistake in it"});
  return BadInput(std::move(problems));
}

const Unit& RosterIndex::unit(std::string_view name) const {
  if (units.size() == 0) {
    throw BadInput(
        fmt::format("there is no roster to find the unit {} in; name one with 'roster:' or --roster, or "
                    "give the unit's stats",
                    in_quotes(name)));
  }
  // A game's data often lists one unit several times, under ids that differ. Any of them will do.
  const std::vector<std::size_t> found = units.matches(name);
  const auto is_like_first = [&](std::size_t place) {
    return place < roster.units.size() && roster.units[place].name == roster.units[found.front()].name &&
           roster.units[place].stats == roster.units[found.front()].stats;
  };
  const std::size_t place =
      !found.empty() && std::ranges::all_of(found, is_like_first) ? found.front() : units.find(name, "unit");
  if (place >= roster.units.size()) throw mistakes_in_row(place - roster.units.size(), false);
  return roster.units[place];
}

const Roster::Group& RosterIndex::group(std::string_view name, std::string_view noun) const {
  const std::size_t place = groups.find(name, noun);
  if (place >= roster.groups.size()) throw mistakes_in_row(place - roster.groups.size(), true);
  return roster.groups[place];
}

}  // namespace battlecalc
