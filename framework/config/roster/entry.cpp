#include "framework/config/roster/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "framework/config/limits.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

using CellFunction = ColumnPath::Function;

CellFunction function_of(const RosterCell& cell) {
  return cell.path ? cell.path->function : CellFunction::none;
}

/// `4` of `4+`, and `30` of `30 ft.`. Text with a second number, or none, stays as it is and so is refused.
std::string leading_number(const std::string& text) {
  const std::size_t first = text.find_first_of("0123456789");
  const std::size_t end = text.find_last_of("0123456789") + 1;
  if (first == std::string::npos || text.find_first_not_of("0123456789.,", first) < end) return text;
  return text.substr(0, end);
}

/// The `2d6` and the `5` of `2d6 + 5`. Either is 0 where there is none.
std::pair<std::string, std::string> dice_and_bonus(const std::string& text) {
  constexpr std::string_view typeset_minus = "\u2212";
  std::string terms = text;
  std::erase(terms, ' ');
  for (std::size_t at = 0; (at = terms.find(typeset_minus, at)) != std::string::npos;)
    terms.replace(at, typeset_minus.size(), "-");
  std::string dice;
  double bonus = 0;
  for (std::size_t start = 0, end = 0; start < terms.size(); start = end) {
    end = std::min(terms.find_first_of("+-", start + 1), terms.size());
    const std::string term = terms.substr(start, end - start);
    const std::optional<double> number = parse_number(term);
    if (!number && term.find_first_of("dD") == std::string::npos && term != "+") return {text, text};
    bonus += number.value_or(0);
    if (!number && term != "+") dice += dice.empty() && term.starts_with('+') ? term.substr(1) : term;
  }
  return {dice.empty() ? "0" : dice, without_noise(bonus)};
}

std::string part_of_text(const RosterCell& cell) {
  switch (cell.kind == Sheet::Cell::Kind::error ? CellFunction::none : function_of(cell)) {
    case CellFunction::number:
      return leading_number(cell.text);
    case CellFunction::dice:
      return dice_and_bonus(cell.text).first;
    case CellFunction::bonus:
      return dice_and_bonus(cell.text).second;
    default:
      return cell.text;
  }
}

/// The lower wins.
auto rank_of(const RosterCell& cell) {
  if (!cell.column) return std::tuple(-1, 0, false, false, false);
  const int by_key = cell.path && cell.path->has_function() ? 1 : 0;
  const bool less_plain_name = cell.target && cell.target->is_identity() && cell.column->folded == "unit";
  const bool other_case = cell.path && cell.path->key && !cell.path->key->key.ends_with(cell.column->key);
  return std::tuple(cell.path ? by_key : 2, cell.column->depth + (less_plain_name && !cell.path ? 1 : 0),
                    cell.merged, cell.in_loose_pair,
                    other_case && cell.path->folded.ends_with(cell.column->folded));
}

BadInput cells_disagree(const RosterCell& first, const RosterCell& second) {
  const std::string column = second.column->path();
  if (first.column != second.column) {
    return BadInput(fmt::format("repeated: {} and {} both give {}; keep one, or choose with 'columns:'",
                                in_quotes(first.column->path()), in_quotes(column),
                                in_quotes(first.target ? first.target->name : first.path->folded)),
                    second.where);
  }
  const std::string with_places = second.column->path("1");
  return BadInput(
      fmt::format("repeated: {} is both {} and {}; {}", in_quotes(column), in_quotes(first.text),
                  in_quotes(second.text),
                  with_places == column ? "keep one"
                                        : "choose an item by its place or name under 'columns:', as in " +
                                              in_quotes(with_places)),
      second.where);
}

RosterCell sum_of(const std::vector<const RosterCell*>& cells) {
  RosterCell sum = *cells.front();
  sum.list = nullptr;
  if (function_of(sum) == CellFunction::dice) {
    std::string roll;
    for (const RosterCell* cell : cells) roll += "+" + cell->text;
    sum.text = dice_and_bonus(roll).first;
    return sum;
  }
  double total = 0;
  for (const RosterCell* cell : cells) {
    for (const std::string_view term :
         cell->list ? split(cell->text, ' ') : std::vector<std::string_view>{cell->text}) {
      const std::optional<double> number = parse_number(term);
      if (!number) {
        throw BadInput(fmt::format("{} must be a number to be added up, not {}",
                                   in_quotes(cell->column->path()), in_quotes(term)),
                       cell->where);
      }
      total += *number;
    }
  }
  sum.text = without_noise(total);
  return sum;
}

/// Columns such as `type1` and `type2` that a map gives to one list.
RosterCell list_of_cells(const std::vector<const RosterCell*>& cells) {
  RosterCell all = *cells.front();
  all.list = nullptr;
  all.text.clear();
  for (const RosterCell* cell : cells) {
    const std::string_view text = cell->text;
    const bool is_list = text.starts_with('[') && text.ends_with(']');
    if (fold_name(text) == "none" || text == "[]") continue;
    all.text += all.text.empty() ? "" : ", ";
    all.text += is_list              ? std::string(text.substr(1, text.size() - 2))
                : has_brackets(text) ? cell->text
                                     : flow_text(scalar_node("", cell->text));
  }
  all.text = "[" + all.text + "]";
  return all;
}

}  // namespace

std::string without_noise(double number) { return fmt::format("{:.15g}", number == 0 ? 0 : number); }

void mark_found(const FileColumn& column, const PathMatches& matches) {
  for (const PathMatch& match : matches) {
    std::optional<int>& least = match.path->least_depth;
    if (match.rest.empty()) least = std::min(least.value_or(column.depth), column.depth);
  }
}

bool RosterEntry::has_stats() const {
  return std::ranges::any_of(cells, [](const RosterCell& cell) {
    return cell.path ? cell.path->gives_stat : cell.column && !cell.target->is_identity();
  });
}

bool RosterEntry::wants(const FileColumn& column, const PathMatches& matches) {
  return column.own ||
         std::ranges::any_of(matches, [](const PathMatch& match) { return match.rest.empty(); });
}

void RosterEntry::add(const RosterCell& value, const FileColumn& column, const PathMatches& matches) {
  const auto add_for = [&](const ColumnPath* path, const ColumnTarget* target) -> RosterCell& {
    RosterCell& cell = cells.emplace_back(value);
    cell.column = &column;
    cell.path = path;
    cell.target = target;
    cell.text = part_of_text(cell);
    return cell;
  };
  const PathMatch* key = closest_key(matches);
  bool used = false;
  bool mapped = false;
  for (auto match = matches.begin(); match != matches.end(); ++match) {
    const ColumnPath* path = match->path;
    const auto same = [&](const PathMatch& other) { return other.path == path && other.rest.empty(); };
    if (!match->rest.empty() || std::any_of(matches.begin(), match, same)) continue;
    if (path->key && !path->has_function() && &*match != key) continue;
    used = true;
    mapped = mapped || path->key != nullptr;
    if (path->target || !path->key) add_for(path, path->target);
  }
  if (!mapped && column.own) {
    add_for(nullptr, column.own).otherwise_unused = !used && !value.merged;
  } else if (!used) {
    unused.push_back(&column);
  }
}

std::optional<RosterCell> RosterEntry::cell_for(const ColumnTarget* target) const {
  return choose([&](const RosterCell& cell) { return cell.target == target; });
}

std::optional<RosterCell> RosterEntry::choose_among(std::vector<const RosterCell*> candidates) {
  if (candidates.empty()) return std::nullopt;
  if (candidates.size() > 1) {
    const auto rank = [](const RosterCell* cell) { return rank_of(*cell); };
    const auto best = rank(std::ranges::min(candidates, {}, rank));
    std::erase_if(candidates, [&](const RosterCell* cell) { return rank(cell) != best; });
  }
  const RosterCell& first = *candidates.front();
  const bool added_up = first.path && first.path->is_summed;
  const bool listed = candidates.size() > 1 && !first.merged && first.target && first.target->field &&
                      first.target->field->item;
  for (const RosterCell* cell : candidates) {
    if (cell->kind == Sheet::Cell::Kind::error)
      throw BadInput(fmt::format("this cell under {} {}", in_quotes(cell->column->path()), cell->text),
                     cell->where);
    if (!added_up && !listed && !cell->merged && cell->text != first.text) throw cells_disagree(first, *cell);
  }
  if (listed) return list_of_cells(candidates);
  return added_up ? sum_of(candidates) : first;
}

void RosterEntries::add(RosterEntry entry) {
  if (entries_.size() == max_roster_entries) {
    throw Refusal(fmt::format("the roster has more entries than the limit of {}", max_roster_entries),
                  entry.where);
  }
  cells_ += entry.cells.size();
  if (cells_ > max_roster_values) {
    throw Refusal(
        fmt::format("the roster's units have more stats than the limit of {} in all", max_roster_values),
        entry.where);
  }
  entries_.push_back(std::move(entry));
}

}  // namespace battlecalc
