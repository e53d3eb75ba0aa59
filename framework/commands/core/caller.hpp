#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <string_view>

#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/shard.hpp"
#include "framework/commands/core/command.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc::commands {

/// What one request may cost. As it starts, only the program's own limits hold.
struct Limits {
  std::int64_t trials = Settings::max_trials;
  std::int64_t rows = max_grid_rows;
  std::size_t compared = std::numeric_limits<std::size_t>::max();  ///< Scenarios or rulesets.
  double effort = 1;                                               ///< Of the exact solver's usual limits.
  bool chooses_threads = true;                                     ///< Otherwise it shares every core.
};

enum class Remark { note, warning };

/// Hears what the user should be told beside the answer.
using Listener = std::function<void(Remark, std::string_view)>;

/// Makes one HTML file from a command's name and its JSON.
using HtmlMaker = std::function<std::string(std::string_view command, std::string_view json)>;

/// All that a command gets from its front end, apart from the options.
struct Caller {
  const Registry& registry;
  FrontEnd front_end{};
  Limits limits{};
  std::function<bool()> should_stop{};        ///< As in Settings.
  std::function<void(double)> on_progress{};  ///< As in Settings.
  Listener listener{};
  HtmlMaker html{};                     ///< Empty in a build without the web page.
  std::filesystem::path destination{};  ///< The file that the answer will be saved in, if that is known.
  RowRunner run_rows = for_each_row;    ///< For the rows of a sweep or matrix.
};

}  // namespace battlecalc::commands
