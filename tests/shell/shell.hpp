#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

namespace battlecalc::shell {

struct Ran {
  int status;  ///< As a shell reports it: 128 and the signal's number for a death by signal.
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& out, const Ran& ran);

/// A scratch folder with copies of configs/, examples/ and rulesets/, and a bash with `battlecalc` on its
/// PATH.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  /// Standard input is empty. A command that hangs is ended, with status 124.
  Ran run(const std::string& command) const;
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  std::filesystem::path folder() const { return top_ / "work"; }

 private:
  std::filesystem::path top_;
};

std::string read_file(const std::filesystem::path& file);
std::vector<std::string> lines_of(const std::string& text);

/// The files at any depth of `folder` that have this ending, in order.
std::vector<std::string> files_under(const std::string& folder, const std::string& ending);

/// `text` as the name of a parameterised test.
std::string test_name(std::string text);

}  // namespace battlecalc::shell
