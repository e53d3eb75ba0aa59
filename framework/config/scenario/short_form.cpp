#include "framework/config/scenario/short_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "framework/config/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

using Words = std::span<const std::string>;

/// A value in brackets, as in `moves=[surf, toxic]`, stays whole.
std::vector<std::string_view> split_around_values(std::string_view text, char separator) {
  const std::size_t equals = text.find('=');
  const bool has_one =
      equals != std::string_view::npos && text.find_first_of("[{", equals) != std::string_view::npos;
  return has_one ? split_outside_brackets(text, separator) : split(text, separator);
}

/// `key = value` is one word.
std::vector<std::string> words_of(std::string_view part) {
  std::string spaced(part);
  std::ranges::replace_if(spaced, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split_around_values(spaced, ' ')) {
    if (word.empty()) continue;
    if (words.empty() || !(word.starts_with('=') || words.back().ends_with('='))) words.emplace_back();
    words.back() += word;
  }
  if (words.size() > max_short_form_words) {
    throw Refusal(fmt::format("a unit has more words than the limit of {}", max_short_form_words));
  }
  return words;
}

std::string phrase(Words words) { return fmt::format("{}", fmt::join(words, " ")); }

/// The count in "x4", "4×" or "(4)", or in a first word such as "an" or "two".
std::optional<std::string> count_in(const std::string& word, bool is_first) {
  constexpr std::array<std::string_view, 12> numbers{"one",   "two",   "three", "four", "five",   "six",
                                                     "seven", "eight", "nine",  "ten",  "eleven", "twelve"};
  const std::string folded = fold_name(word);
  if (is_first && (folded == "a" || folded == "an")) return "1";
  const auto place = std::ranges::find(numbers, folded) - numbers.begin();
  if (is_first && place < std::ssize(numbers)) return std::to_string(place + 1);
  const auto first = std::ranges::find_if(folded, is_digit);
  const auto end = std::find_if_not(first, folded.end(), is_digit);
  const std::string shape = std::string(folded.begin(), first) + '4' + std::string(end, folded.end());
  constexpr std::array<std::string_view, 6> shapes{"x4", "×4", "4x", "4×", "(4)", "(x4)"};
  if (first == end || std::ranges::count(shapes, shape) == 0) return std::nullopt;
  return std::string(first, end);
}

/// The units of a phrase such as "goblin x4 and an ogre", each with its count before its name.
std::vector<std::vector<std::string>> with_plain_counts(Words words) {
  std::vector<std::vector<std::string>> units(1);
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::vector<std::string>& unit = units.back();
    const std::string folded = fold_name(words[at]);
    const bool is_times = folded == "x" || folded == "×";
    if (folded == "and" || folded == "&" || folded == "+") {
      units.emplace_back();
    } else if (const std::optional<std::string> count = count_in(words[at], unit.empty())) {
      unit.insert(unit.begin(), *count);
    } else if (is_times && at + 1 < words.size() && parse_number(words[at + 1])) {
      unit.insert(unit.begin(), words[++at]);
    } else if (!is_times || unit.size() != 1 || !parse_number(unit.front())) {
      unit.push_back(words[at]);
    }
  }
  std::erase_if(units, [](const auto& unit) { return unit.empty(); });
  return units;
}

/// Reads one unit: its name, with words before or after it that each set a stat.
struct ShortUnitReader {
  const Schema& schema;
  const RosterIndex& roster;
  const Location& where;

  struct Entry {
    Node unit;
    std::optional<std::string> count{};  ///< As it was typed.
    std::string doubt{};
  };

  /// Other ways to write a count are tried second, since a name may have "and" or "x2" in it.
  std::vector<Entry> read_any(const std::vector<std::string>& words) const {
    try {
      return {read(words)};
    } catch (const BadInput&) {
      const std::vector<std::vector<std::string>> units = with_plain_counts(words);
      if (units.empty() || units.front() == words) throw;
      std::vector<Entry> entries;
      entries.reserve(units.size());
      for (const std::vector<std::string>& unit : units) entries.push_back(read(unit));
      return entries;
    }
  }

  Entry read(Words words) const {
    Node unit{.kind = Node::Kind::map, .where = where};
    const bool group_key_first =
        words.size() > 1 && fold_name(words[0]) == schema.group_key && exact_length(words) == 0;
    if (group_key_first) words = words.subspan(1);
    const Words all = words;
    while (!words.empty() && name_length(words) == 0) words = words.subspan(1);
    std::size_t length = name_length(words);
    if (length == 0 && is_a_kind_of_unit(all)) {
      words = all.last(1);
      length = 1;
    }
    std::optional<std::string> count;
    for (const std::string& word : all.first(all.size() - words.size())) {
      if (length == 0 || !is_count(word)) {
        unit.children.push_back(stat_of(word));
      } else if (std::exchange(count, word)) {
        throw BadInput(
            fmt::format("{} has two numbers before its name; the count goes before it, and the health after",
                        in_quotes(phrase(all))));
      }
    }
    for (const std::string& word : words.subspan(length)) unit.children.push_back(stat_of(word));
    if (length == 0) return {std::move(unit), count};

    const std::string name = phrase(words.first(length));
    const bool own_stats = roster.roster.units.empty() && !unit.children.empty();
    unit.children.insert(unit.children.begin(), own_stats
                                                    ? scalar_node("name", name, where)
                                                    : named(roster.units.singular(name), group_key_first));
    const bool may_lack_count = !count && !own_stats && schema.bare_number.empty() && !unit.find("count");
    return {std::move(unit), count, may_lack_count ? doubt_about_number(all, words.subspan(length)) : ""};
  }

  /// `2 dragon` asks for one of the units whose names hold that word, though it is also a stat's value.
  bool is_a_kind_of_unit(Words words) const {
    const bool is_alone = words.size() == 1 || (words.size() == 2 && is_count(words[0]));
    return is_alone && !owners_of(words.back()).empty() && !roster.units.candidates(words.back()).empty();
  }

  /// In `goblin 4`, with no count before the name, the number could as well be one as the health.
  std::string doubt_about_number(Words all, Words after_name) const {
    const auto number = std::ranges::find_if(
        after_name, [](const std::string& word) { return std::ranges::all_of(word, is_digit); });
    if (number == after_name.end()) return "";
    std::vector<std::string> rest(all.begin(), all.end());
    rest.erase(rest.begin() + (&*number - all.data()));
    return fmt::format("{} is ambiguous; write {} for that many units, or {} for one{}",
                       in_quotes(phrase(all)), in_quotes(*number + " " + phrase(rest)),
                       in_quotes(fmt::format("{} {}={}", phrase(rest), bare_number(*number).name, *number)),
                       or_the_old_reading);
  }

  /// A number before a name is a count, unless the ruleset gives bare numbers to a stat other than health.
  bool is_count(const std::string& word) const {
    return parse_number(word) && (schema.bare_number.empty() || bare_number(word).role == Role::health);
  }

  const Field& bare_number(const std::string& word) const {
    const Field* field = schema.bare_number.empty() ? find_role(schema, Role::health)
                                                    : find_field(schema.stats, schema.bare_number);
    if (!field) throw BadInput(fmt::format("say which stat {} is, as in STAT={}", word, word));
    return *field;
  }

  /// The most words from the start that are exactly a name in the roster.
  std::size_t exact_length(Words words) const {
    for (std::size_t length = words.size(); length > 0; --length) {
      const std::string name = phrase(words.first(length));
      if (roster.units.has_exactly(name) || roster.groups.has_exactly(name)) return length;
    }
    return 0;
  }

  /// Whether the words are a name, its plural or its start.
  bool begin_a_name(Words words) const {
    const std::string name = roster.units.singular(phrase(words));
    return !roster.units.matches(name).empty() || !roster.groups.matches(name).empty();
  }

  /// How many words from the start are a name. A word that could set a stat is the name's if it goes with
  /// its neighbours, as in `giant rats`.
  std::size_t name_length(Words words) const {
    const std::size_t exact = exact_length(words);
    std::size_t plain = 0;
    while (plain < words.size() && !sets_stat(words[plain])) ++plain;
    for (std::size_t length = words.size(); length > std::max({exact, plain, std::size_t{1}}); --length) {
      if (!parse_number(words[0]) && !parse_number(words[length - 1]) && begin_a_name(words.first(length)))
        return length;
    }
    if (exact >= plain) return exact;
    return exact == 0 || begin_a_name(words.first(plain)) ? plain : exact;
  }

  Node named(const std::string& name, bool surely_group) const {
    const bool may_be_group = !schema.group_key.empty() && !roster.units.has_exactly(name);
    const bool no_unit_fits = roster.units.matches(name).empty() && !roster.groups.matches(name).empty();
    const bool is_group = surely_group || (may_be_group && (roster.groups.has_exactly(name) || no_unit_fits));
    // A name that is no entry's may be several units, written another way, so it is refused here.
    if (is_group && roster.groups.matches(name).empty()) roster.group(name, schema.group_key);
    if (!is_group && roster.units.matches(name).empty()) roster.unit(name);
    return scalar_node(is_group ? schema.group_key : "unit", name, where);
  }

  /// The flags called `word`, and the stats that have a value of that name.
  std::vector<const Field*> owners_of(const std::string& word) const {
    const Field* flag = find_field(schema.stats, word);
    if (flag && flag->type == Type::flag) return {flag};
    std::vector<const Field*> owners;
    for (const Field& field : schema.stats) {
      if (find_named_value(field, word)) owners.push_back(&field);
    }
    return owners;
  }

  bool sets_stat(const std::string& word) const {
    return word.find('=') != std::string::npos || parse_number(word) || !owners_of(word).empty();
  }

  Node stat_of(const std::string& word) const {
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      return scalar_node(word.substr(0, equals), word.substr(equals + 1), where);
    }
    if (parse_number(word)) return scalar_node(bare_number(word).name, word, where);
    const std::vector<const Field*> owners = owners_of(word);
    if (owners.empty()) throw unknown_word(word);
    if (owners.size() > 1) {
      throw BadInput(fmt::format("{0} is ambiguous; write {1}={3} or {2}={3}", in_quotes(word),
                                 owners[0]->name, owners[1]->name, word));
    }
    return scalar_node(owners[0]->name, owners[0]->type == Type::flag ? "true" : word, where);
  }

  BadInput unknown_word(const std::string& word) const {
    if (const Field* field = find_field(schema.stats, word)) {
      return BadInput(fmt::format("{} needs a value, as in {}=VALUE", in_quotes(word), field->name));
    }
    std::vector<std::string> known;
    for (const Field& field : schema.stats) {
      if (field.type == Type::flag) known.push_back(field.name);
      for (const Value& value : field.names) known.push_back(value.text);
    }
    const std::string near = did_you_mean(word, known);
    return BadInput("unknown word " + in_quotes(word) +
                    (near.empty() ? "; put a comma between units, and write a stat as STAT=VALUE" : near));
  }
};

void add_entry(std::vector<Node>& units, ShortUnitReader::Entry entry, bool has_counts) {
  static const Field count{.name = "count", .type = Type::whole, .min = 0, .max = max_units};
  std::size_t copies = 1;
  if (entry.count && has_counts) {
    if (entry.unit.find("count")) throw BadInput("a unit has two counts; keep only one");
    entry.unit.children.push_back(scalar_node("count", *entry.count, entry.unit.where));
  } else if (entry.count) {
    copies = static_cast<std::size_t>(read_value(count, *entry.count).number);
  }
  if (units.size() + copies > max_side_units)
    throw Refusal(fmt::format("a side has more entries than the limit of {}", max_side_units));
  units.insert(units.end(), copies, entry.unit);
}

void refuse_comma_in_number(std::string_view text) {
  for (const std::string_view part : split_around_values(text, ',')) {
    const auto at = static_cast<std::size_t>(part.data() - text.data()) + part.size();
    if (part.empty() || at + 1 >= text.size() || text[at] != ',' || !is_digit(text[at - 1]) ||
        !is_digit(text[at + 1]))
      continue;
    throw BadInput(
        fmt::format("a comma between digits is ambiguous in {}; write a number as 1500 or 1.5, and put a "
                    "space after a comma that parts units",
                    in_quotes(text)));
  }
}

}  // namespace

ShortForm read_short_form(const Node& text, const Schema& schema, const RosterIndex& roster,
                          const std::string& path, Problems& problems, bool has_counts) {
  ShortForm read;
  const ShortUnitReader reader{schema, roster, text.where};
  // Where a group and a unit share a name, the name alone means the group.
  if (!schema.group_key.empty() && roster.groups.has_exactly(text.text)) {
    read.maps.push_back({.kind = Node::Kind::map, .where = text.where});
    read.maps.back().children.push_back(scalar_node(schema.group_key, text.text, text.where));
    return read;
  }
  problems.attempt(text.where, path, [&] {
    refuse_comma_in_number(text.text);
    if (static_cast<std::size_t>(std::ranges::count(text.text, ',')) > max_side_units) {
      throw Refusal(fmt::format("a side has more entries than the limit of {}", max_side_units));
    }
    for (const std::string_view part : split_around_values(text.text, ',')) {
      if (part.empty()) continue;
      problems.attempt(text.where, path, [&] {
        for (const ShortUnitReader::Entry& entry : reader.read_any(words_of(part))) {
          add_entry(read.maps, entry, has_counts);
          if (!entry.doubt.empty()) read.doubts.push_back(entry.doubt);
        }
      });
    }
  });
  return read;
}

}  // namespace battlecalc
