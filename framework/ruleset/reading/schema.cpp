#include <algorithm>

#include "framework/document/text.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {
namespace {

/// Reads a map from some of `keys` to words, and hands `set` each one's place among the keys.
template <std::invocable<std::size_t, std::string> Set>
void read_words(const Node* map, const std::vector<std::string>& keys, Compilation& compilation,
                const Set& set) {
  if (compilation.entries(map).empty()) return;
  const Section section{*map, in_quotes(map->key), keys, compilation};
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (const Node* words = section[keys[index]]) set(index, compilation.read_text(*words));
  }
}

void read_example_sides(const Node* example, Compilation& compilation) {
  read_words(example, keys_of("example"), compilation, [&](std::size_t key, std::string words) {
    if (key < both_sides.size()) {
      compilation.schema.sides[both_sides.at(key)].example = std::move(words);
    } else {
      compilation.read_flag(*example->find("for_checks"));
    }
  });
}

}  // namespace

void read_schema(const Section& file, Compilation& compilation) {
  Schema& schema = compilation.schema;
  if (const Node* summary = file["summary"]) schema.summary = compilation.read_text(*summary);
  if (const Node* title = file["title"]) schema.title = compilation.read_text(*title);
  read_records(file, compilation);
  read_fields(file, compilation);
  read_example_sides(file["example"], compilation);
  schema.fair_rules.set_all(read_rules(file["fair_rules"], compilation));
  for (const Node& item : compilation.items(file["assumptions"])) {
    schema.assumptions.push_back(compilation.read_text(item));
  }
  read_words(file["sides"], keys_of("sides"), compilation, [&](std::size_t side, std::string name) {
    schema.sides[both_sides.at(side)].name = std::move(name);
  });
  read_words(file["outcomes"], keys_of("outcomes"), compilation, [&](std::size_t outcome, std::string words) {
    schema.outcome_words.values.at(outcome) = std::move(words);
  });
}

}  // namespace battlecalc::reading
