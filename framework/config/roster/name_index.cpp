#include "framework/config/roster/name_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/file_version.hpp"

namespace battlecalc {
namespace {

std::string letters_of(std::string_view name) {
  std::string letters = fold_name(name);
  std::erase(letters, '_');
  return letters;
}

/// A folded name with `_` on either side of each word, whatever marks parted them.
std::string as_words(const std::string& folded) {
  std::string words = "_";
  for (const char letter : folded + "_") {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_mark = byte < 0x80 && std::isalnum(byte) == 0;
    if (!is_mark || words.back() != '_') words += is_mark ? '_' : letter;
  }
  return words;
}

}  // namespace

void NameIndex::add(const std::string& id, const std::string& name) {
  if (!id.empty()) ids_.emplace(fold_name(id), size());
  if (!name.empty()) names_.emplace(fold_name(name), size());
  entries_.push_back({fold_name(id), fold_name(name)});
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
  std::set<std::size_t> found;
  for (const auto* keys : {&ids_, &names_}) {
    for (auto [entry, end] = keys->equal_range(folded); entry != end; ++entry) found.insert(entry->second);
    if (!found.empty()) return {found.begin(), found.end()};
  }
  for (const auto* keys : {&ids_, &names_}) {
    for (auto entry = keys->lower_bound(folded); entry != keys->end() && entry->first.starts_with(folded);
         ++entry)
      found.insert(entry->second);
  }
  return {found.begin(), found.end()};
}

std::vector<std::size_t> NameIndex::candidates(std::string_view name) const {
  std::vector<std::size_t> starting = matches(name);
  const std::string words = as_words(fold_name(name));
  if (has_exactly(name) || words == "_") return starting;
  std::vector<std::size_t> found;
  for (std::size_t place = 0; place < size(); ++place) {
    const auto holds = [&](const std::string& each) {
      return as_words(each).find(words) != std::string::npos;
    };
    if (std::ranges::binary_search(starting, place) || holds(entries_[place].id) ||
        holds(entries_[place].name))
      found.push_back(place);
  }
  if (found.size() < 2) return starting;

  const auto words_of = [&](std::size_t place) {
    return as_words(entries_[place].name.empty() ? entries_[place].id : entries_[place].name);
  };
  const std::string root =
      words_of(std::ranges::min(found, {}, [&](std::size_t place) { return words_of(place).size(); }));
  if (!starting.empty() &&
      std::ranges::all_of(found, [&](std::size_t place) { return words_of(place).starts_with(root); }))
    std::erase_if(found, [&](std::size_t place) { return words_of(place) != root; });
  return found;
}

const std::string& NameIndex::spelling_of(std::size_t place) const {
  return entries_[place].id.empty() ? entries_[place].name : entries_[place].id;
}

std::size_t NameIndex::find(std::string_view name, std::string_view noun) const {
  std::vector<std::size_t> found = candidates(name);
  if (found.size() == 1) return found.front();
  if (found.empty() && name.ends_with('s')) found = candidates(name.substr(0, name.size() - 1));
  if (found.size() < 2)
    throw BadInput(fmt::format("unknown {} {}{}", noun, in_quotes(name), suggest(name, spellings_)));
  std::vector<std::string> labels;
  labels.reserve(found.size());
  for (const std::size_t place : found) labels.push_back(printable(labels_[place]));
  constexpr std::size_t most_listed = 30;
  throw BadInput(fmt::format("the {} {} is ambiguous; it could be {}{}", noun, in_quotes(name),
                             list_in_words(labels, "or", most_listed),
                             matches(name).size() == 1 ? or_the_old_reading : ""));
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
  const std::vector<std::size_t> found = units.candidates(name);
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
