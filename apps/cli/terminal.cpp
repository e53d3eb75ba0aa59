#include "apps/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <ranges>

namespace battlecalc::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr int progress_width = 40;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// There is nowhere left to report a failure of this.
void to_standard_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string time_left(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds + 0.5);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace

bool is_terminal(std::FILE* file) { return isatty(fileno(file)) != 0 && environment("TERM") != "dumb"; }

bool takes_colour(std::FILE* file) { return is_terminal(file) && environment("NO_COLOR").empty(); }

void print_message(std::string_view label, Emphasis ink, std::string_view text) {
  std::string message = emphasised(printable(label) + ":", ink, {.colour = takes_colour(stderr)}) + " ";
  for (const auto line : std::views::split(text, '\n'))
    message += printable({line.begin(), line.end()}) + "\n";
  to_standard_error(message);
}

void ProgressBar::show(double share) {
  if (!enabled_) return;
  const std::scoped_lock lock{mutex_};
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds{100};
  visible_ = true;

  const double spent = std::chrono::duration<double>(now - start_).count();
  const std::string filled = pad(bar(share, progress_width), progress_width);
  to_standard_error(fmt::format(
      "{}▕{}▏ {:3}%{}", erase_line, emphasised(filled, Emphasis::accent, {.colour = takes_colour(stderr)}),
      static_cast<int>(100 * share),
      share > 0 ? ", about " + time_left(spent * (1 - share) / share) + " left" : ""));
}

void ProgressBar::clear() {
  if (!enabled_) return;
  const std::scoped_lock lock{mutex_};
  if (visible_) to_standard_error(erase_line);
  visible_ = false;
}

}  // namespace battlecalc::cli
