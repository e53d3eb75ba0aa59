#include "framework/model/stats.hpp"

#include <algorithm>
#include <stdexcept>

namespace battlecalc {

const Value* Stats::find(std::string_view name) const {
  const auto entry = std::ranges::find(entries_, name, &Entry::first);
  return entry == entries_.end() ? nullptr : &entry->second;
}

const Value& Stats::at(std::string_view name) const {
  if (const Value* value = find(name)) return *value;
  throw std::out_of_range("the ruleset reads '" + std::string{name} + "', which has no value");
}

double Stats::number_or(std::string_view name, double otherwise) const {
  const Value* value = find(name);
  return value != nullptr ? value->number : otherwise;
}

void Stats::set(std::string_view name, Value value) {
  const auto entry = std::ranges::find(entries_, name, &Entry::first);
  if (entry == entries_.end()) {
    entries_.emplace_back(name, std::move(value));
  } else {
    entry->second = std::move(value);
  }
}

bool Stats::operator==(const Stats& other) const {
  return std::ranges::is_permutation(entries_, other.entries_);
}

void Stats::set_all(const Stats& changes) {
  for (const auto& [name, value] : changes) set(name, value);
}

}  // namespace battlecalc
