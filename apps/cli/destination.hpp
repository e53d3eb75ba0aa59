#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>

#include "apps/cli/replacement_file.hpp"

namespace battlecalc::cli {

/// Throws BadInput if `path` holds what a user wrote for the program to read, and not an earlier answer.
void refuse_to_replace_input(const std::string& path);

/// Where results go. A file changes only on `finish`; a pipe or device gets them as they come.
/// A failed write throws at once, with the system's reason.
class Destination : private std::streambuf {
 public:
  /// `-` is standard output.
  explicit Destination(const std::string& path = "-", std::function<void()> before_each_write = {});

  std::ostream& stream() { return stream_; }
  bool takes_colour() const;
  void finish();

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int overflow(int character) override;
  int sync() override;

  /// Runs `action`, and puts the output's name to its std::system_error.
  void attempt(const std::function<void()>& action) const;

  std::string name_ = "standard output";
  std::function<void()> before_each_write_;
  std::optional<ReplacementFile> replacement_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{stdout, std::fflush};
  std::ostream stream_{this};
};

}  // namespace battlecalc::cli
