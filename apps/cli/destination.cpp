#include "apps/cli/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>
#include <utility>

#include "apps/cli/terminal.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/file.hpp"
#include "framework/document/formats/sheet.hpp"
#include "framework/document/names.hpp"
#include "framework/document/node.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::cli {
namespace {

namespace fs = std::filesystem;

/// The file that `path` leads to, whether it exists yet or not, so that links to it survive. Empty for
/// what cannot be replaced: a device, a pipe, or an open descriptor such as /dev/fd/3.
std::optional<fs::path> replaceable_file(fs::path path) {
  if (fs::exists(path) && !fs::is_regular_file(path)) return std::nullopt;
  while (fs::is_symlink(path)) {
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
    if (folder.native().starts_with("/proc/")) return std::nullopt;
    path = folder / fs::read_symlink(path);
  }
  return path;
}

/// A sheet of units has a column of names, and none of those that mark an answer with such a column.
bool is_a_sheet_of_units(const fs::path& file) {
  const auto is_a_name = [](const std::string& cell) {
    const std::string heading = fold_name(cell);
    return heading == "name" || heading == "id" || heading == "unit";
  };
  const auto marks_an_answer = [](const Sheet::Cell& cell) {
    constexpr std::array<std::string_view, 5> marks{"method", "summary", "help", "option", "changes"};
    return std::ranges::count(marks, cell.text) > 0;
  };
  try {
    const Sheet sheet = parse_top_of_csv(read_text(file), is_a_name);
    const SheetHeader header = find_header(sheet, is_a_name);
    return header.known_and_filled.first > 0 &&
           std::ranges::none_of(sheet.rows.front().cells, marks_an_answer);
  } catch (const BadInput&) {
    return true;  // An answer can always be read.
  }
}

/// What a file holds, if it is for the program to read.
std::optional<std::string> input_held_by(const fs::path& file) {
  constexpr std::uintmax_t largest_written_by_hand = 4 << 20;
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable) || fs::file_size(file, unreadable) == 0) return std::nullopt;
  const std::string ending = file_ending(file);
  if (ending == ".xlsx" || ending == ".xml" || ending == ".ini") return "a roster";
  // No answer is YAML, so that is the user's own, even with a mistake in it.
  auto unless_an_answer =
      ending == ".yaml" || ending == ".yml" ? std::optional<std::string>{"YAML"} : std::nullopt;
  if (fs::file_size(file, unreadable) > largest_written_by_hand) return unless_an_answer;
  if ((ending == ".csv" || ending == ".tsv") && is_a_sheet_of_units(file)) return "a roster";
  std::string text;
  try {
    text = read_text(file);
    const Node document = parse_yaml_keeping_repeats(text, file.string());
    const auto has = [&](std::initializer_list<const char*> keys) {
      return std::ranges::any_of(keys, [&](const char* key) { return document.find(key) != nullptr; });
    };
    if (has({"rows", "distributions", "policies", "properties"})) return std::nullopt;
    if (has({"attacker", "defender", "waves"})) return "a scenario";
    if (has({"stats", "extends"})) return "a ruleset";
    if (has({"units", "file"}) || (ending == ".json" && !document.children.empty())) return "a roster";
  } catch (const BadInput&) {
    if (trim(text).starts_with('{')) return "JSON with a mistake";
  }
  return unless_an_answer;
}

}  // namespace

void refuse_to_replace_input(const std::string& path) {
  if (const std::optional<std::string> held = input_held_by(path)) {
    throw BadInput(
        fmt::format("{} holds {}, which this would overwrite; choose another name, or add '--force'",
                    in_quotes(path), *held));
  }
}

Destination::Destination(const std::string& path, std::function<void()> before_each_write)
    : before_each_write_(std::move(before_each_write)) {
  stream_.exceptions(std::ios::badbit);
  if (path == "-" || path == "/dev/stdout") return;
  if (path.empty()) throw BadInput("'--output' needs the name of a file");
  name_ = "'" + path + "'";
  attempt([&] {
    if (const auto target = replaceable_file(path)) replacement_.emplace(*target);
    file_ = {std::fopen((replacement_ ? replacement_->path() : path).c_str(), "ab"), std::fclose};
    expect_success(file_ != nullptr);
  });
}

bool Destination::takes_colour() const { return cli::takes_colour(file_.get()); }

void Destination::finish() {
  sync();
  if (replacement_) attempt([&] { replacement_->replace_target(); });
}

std::streamsize Destination::xsputn(const char* text, std::streamsize size) {
  if (before_each_write_ && !replacement_) before_each_write_();
  attempt([&] {
    std::fwrite(text, 1, static_cast<std::size_t>(size), file_.get());
    expect_success(std::ferror(file_.get()) == 0);
  });
  return size;
}

int Destination::overflow(int character) {
  const auto byte = static_cast<char>(character);
  xsputn(&byte, 1);
  return character;
}

int Destination::sync() {
  attempt([&] { expect_success(std::fflush(file_.get()) == 0); });
  return 0;
}

void Destination::attempt(const std::function<void()>& action) const {
  try {
    action();
  } catch (const std::system_error& error) {
    const std::string message = "cannot write to " + name_ + ": " + error.code().message();
    const bool mistyped = error.code() == std::errc::no_such_file_or_directory ||
                          error.code() == std::errc::is_a_directory ||
                          error.code() == std::errc::not_a_directory;
    if (mistyped) throw BadInput(message);
    throw std::runtime_error(message);
  }
}

}  // namespace battlecalc::cli
