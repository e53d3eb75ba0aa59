#pragma once

#include <filesystem>
#include <string>

namespace battlecalc::cli {

/// A new file beside `target` that takes its place in one step, and is removed if it never does,
/// even when a signal ends the program. There may be one at a time. Failures throw std::system_error.
class ReplacementFile {
 public:
  explicit ReplacementFile(std::filesystem::path target);
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;
  ~ReplacementFile();

  const std::string& path() const { return path_; }
  /// Gives it the target's owner and permissions, and then the target's name.
  void replace_target();

 private:
  std::filesystem::path target_;
  std::string path_;
  int descriptor_ = -1;
};

/// Throws std::system_error for `errno` unless `succeeded`.
void expect_success(bool succeeded);

}  // namespace battlecalc::cli
