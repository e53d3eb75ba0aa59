#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/scenario/written.hpp"
#include "framework/model/result.hpp"
#include "framework/model/table.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// What a table keeps of one fight: the metrics that were asked for, or why there are none.
struct Figures {
  struct Figure {
    std::optional<double> value{};
    std::optional<double> standard_error{};
  };

  std::vector<Figure> metrics{};
  std::optional<Method> method{};  ///< Empty when the fight is invalid or was refused.
  std::string problem{};
  bool refused = false;   ///< The problem is a limit, not a mistake.
  std::string warning{};  ///< The first of the result's.
  PerOutcome<double> outcomes{};
};

Figures figures_of(const Result& result, std::span<const MetricInfo> metrics);

/// The result's, without the one that says why it was sampled.
std::vector<std::string> warnings_of_the_fight(const Result& result, const Settings& settings);

/// Checks and runs a scenario that an analysis has put together. A BadInput becomes the `problem`.
/// `whole`, if given, gets the result.
Figures work_out(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                 std::span<const MetricInfo> metrics, Result* whole = nullptr);

/// The same for one that `change` makes of a copy of `written`.
Figures work_out(const Ruleset& ruleset, const WrittenScenario& written,
                 const std::function<void(WrittenScenario&)>& change, const Settings& settings,
                 std::span<const MetricInfo> metrics);

Column metric_column(const MetricInfo& metric);

/// `METRIC_se` holds a metric's standard error, and `METRIC_change` how far it moved.
inline constexpr std::string_view error_suffix = "_se";
inline constexpr std::string_view change_suffix = "_change";

/// Adds the columns that end every table of fights: each metric, each `METRIC_se`, `method` and `problem`.
void add_figure_columns(std::vector<Column>& columns, std::span<const MetricInfo> metrics);
void add_figures(Row& row, const Figures& figures);

/// Whether a column holds differences, which are shown with their sign.
bool is_a_change(const Column& column);
void add_change_columns(std::vector<Column>& columns, std::span<const MetricInfo> metrics);
/// Undefined if either is, and 0 if they differ only by rounding error.
std::optional<double> change(const Figures::Figure& from, const Figures::Figure& to);

Cell cell_of(std::optional<double> number);

/// Begins a table's note if the answer would mislead without it. JSON has such notes in `warnings` too.
inline constexpr std::string_view warning_mark = "Warning: ";
inline std::string as_warning(const std::string& words) {
  return std::string{warning_mark} + words + (words.ends_with('.') ? "" : ".");
}

/// What a reader should know of a table's fights as a whole.
class FigureNotes {
 public:
  /// `keys` are the cells that name the fight's row.
  void add(const Figures& figures, std::span<const Cell> keys);
  std::vector<std::string> notes(const Settings& settings) const;
  bool has_sampled() const { return sampled_ > 0; }
  /// Throws the first problem if there were fights and none had an answer.
  void require_an_answer() const;

 private:
  std::int64_t fights_ = 0;
  std::int64_t sampled_ = 0;
  std::int64_t failed_ = 0;
  std::int64_t warned_ = 0;
  bool first_was_refused_ = false;
  std::string first_problem_;
  std::string first_warning_;
};

}  // namespace battlecalc
