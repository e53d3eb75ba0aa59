#pragma once

#include <array>
#include <functional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "framework/analysis/common/row_sink.hpp"
#include "framework/commands/core/request.hpp"
#include "framework/report/style.hpp"

namespace battlecalc::commands {

/// The option that chooses among the `output_formats`.
inline constexpr const char* format_option = "format";

struct OutputFormat {
  std::string_view name;
  Format written_as;  ///< An HTML report is drawn from JSON.
  std::string_view media_type;
  std::string_view file_ending;
};

inline constexpr std::array output_formats{
    OutputFormat{"text", Format::text, "text/plain; charset=utf-8", ".txt"},
    OutputFormat{"json", Format::json, "application/json", ".json"},
    OutputFormat{"csv", Format::csv, "text/csv; charset=utf-8", ".csv"},
    OutputFormat{"markdown", Format::markdown, "text/markdown; charset=utf-8", ".md"},
    OutputFormat{"html", Format::json, "text/html; charset=utf-8", ".html"},
};

/// Where an Answer is written.
struct Output {
  std::ostream& out;
  Style style{};
  bool for_html = false;  ///< The JSON will be drawn as a report, so it should hold all that one shows.
  bool brief = false;     ///< A fight's workings and log are left out.
  Listener listener{};

  /// Each tells the user after what has been written so far.
  void note(std::string_view text) const;
  void warn(std::span<const std::string> warnings) const;
  /// Tells a table's notes if the format, as CSV, has no place for them.
  void notes_beside(std::span<const std::string> notes) const;

  /// Writes the table of figures that `produce` makes, row by row.
  void stream_figures(const std::function<void(RowSink&)>& produce) const;
  /// Draws a table of two keys, the second with `width` values, as a grid for its first metric or for each.
  void draw_grids(const Table& table, std::int64_t width, bool each_metric) const;
};

/// The formats that a command may be asked for. With none, it writes only text.
std::vector<std::string> formats_of(const Command& command);

/// The one with this name. Throws BadInput if `command` cannot be asked for it.
const OutputFormat& find_format(const Command& command, const std::string& name);

/// The one that was asked for, or else text for a person and JSON for a program.
const OutputFormat& format_of(const Request& request);

/// Writes an answer of `command`.
void write_answer(const Answer& answer, const Command& command, const OutputFormat& format,
                  const Caller& caller, std::ostream& out, bool colour = false);

/// Answers a request, in `format_of` it.
void respond(const Request& request, std::ostream& out, bool colour = false);

}  // namespace battlecalc::commands
