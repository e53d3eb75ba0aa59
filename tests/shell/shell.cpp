#include "shell.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <locale>
#include <sstream>
#include <stdexcept>

namespace battlecalc::shell {

namespace fs = std::filesystem;

std::ostream& operator<<(std::ostream& out, const Ran& ran) {
  return out << "status " << ran.status << "\n" << ran.out << ran.err;
}

Shell::Shell() {
  std::string name = fs::temp_directory_path() / "battlecalc-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  top_ = name;
  fs::create_directory(folder());
  for (const char* part : {"configs", "examples", "rulesets"}) {
    const fs::path source = fs::path{PROJECT_FOLDER} / part;
    if (fs::exists(source)) fs::copy(source, folder() / part, fs::copy_options::recursive);
  }
}

Shell::~Shell() {
  std::error_code ignored;
  fs::remove_all(top_, ignored);
}

Ran Shell::run(const std::string& command) const {
  std::ofstream{top_ / "script"} << command << "\n";
  const std::string line = "cd '" + folder().string() + "' && PATH='" PROGRAM_FOLDER "':$PATH " +
                           "timeout 120 bash ../script </dev/null >../out 2>../err; exit $?";
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), read_file(top_ / "out"), read_file(top_ / "err")};
}

void Shell::write(const std::string& name, const std::string& text) const {
  fs::create_directories((folder() / name).parent_path());
  std::ofstream{folder() / name, std::ios::binary} << text;
}

std::string Shell::read(const std::string& name) const { return read_file(folder() / name); }

std::string read_file(const fs::path& file) {
  const std::ifstream in{file, std::ios::binary};
  if (!in) throw std::runtime_error("cannot read " + file.string());
  return (std::ostringstream{} << in.rdbuf()).str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in{text};
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> files_under(const std::string& folder, const std::string& ending) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::string test_name(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return !std::isalnum(letter, std::locale::classic()); }, '_');
  return text;
}

}  // namespace battlecalc::shell
