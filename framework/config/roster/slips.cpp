#include "framework/config/roster/slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// Its first letter and some of the rest, as `dmg` is of `damage`.
bool shortens(std::string_view typed, std::string_view word) {
  std::size_t matched = 0;
  for (const char letter : word) matched += matched < typed.size() && letter == typed[matched] ? 1U : 0U;
  return matched == typed.size() && typed.size() >= std::min<std::size_t>(3, word.size()) && !typed.empty() &&
         typed.front() == word.front();
}

/// Whether it is mistyped, run together or shortened word for word. Three letters are near to too much.
bool is_misspelling(const std::string& typed, const std::string& name) {
  constexpr std::size_t shortest = 4;
  constexpr std::size_t long_name = 9;
  std::string letters = typed;
  std::string wanted = name;
  std::erase(letters, '_');
  std::erase(wanted, '_');
  if (letters.size() < shortest || letters.size() > wanted.size() + 2) return false;
  // `attack_2` and `attack_3` are columns of their own.
  if (std::ranges::any_of(letters, is_digit)) return letters == wanted;
  return edit_distance(letters, wanted) <= (wanted.size() < long_name ? 1U : 2U) ||
         std::ranges::equal(split(typed, '_'), split(name, '_'), shortens);
}

/// A `Role` of "tank" is no slip for a `roll` of "normal" or "advantage".
bool could_be_value(const Field& stat, std::string text) {
  if (!is_nested(stat)) std::ranges::replace(text, ',', '.');
  const Field unbounded{.type = stat.type, .min = -1e9, .max = 1e9, .names = stat.names};
  return !text.empty() &&
         Problems{}.attempt({}, "", [&] { read_value(is_nested(stat) ? stat : unbounded, text); });
}

bool is_slip_for(const FileColumn& column, const Field& stat) {
  const std::string typed = column.folded.substr(column.folded.rfind('.') + 1);
  const auto is_near = [&](const std::string& name) { return is_misspelling(typed, name); };
  return (is_near(stat.name) || std::ranges::any_of(stat.aliases, is_near)) &&
         could_be_value(stat, column.sample);
}

}  // namespace

void refuse_slips(std::span<const FileColumn* const> unused, std::span<const Field> absent,
                  const std::string& file) {
  Problems problems;
  for (const FileColumn* column : unused) {
    const auto meant = std::ranges::find_if(
        absent, [&](const Field& stat) { return !stat.required() && is_slip_for(*column, stat); });
    if (meant == absent.end()) continue;
    problems.add(fmt::format("the column {0} is no stat; did you mean '{1}'? Rename it or, in a map of the "
                             "roster, write 'columns: {{{2}: {1}}}' or 'columns: {{{2}: ignore}}'{3}",
                             in_quotes(column->path()), meant->name, column->path(), or_the_old_reading),
                 {file});
  }
  problems.throw_if_any();
}

}  // namespace battlecalc
