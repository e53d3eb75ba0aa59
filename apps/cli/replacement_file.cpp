#include "apps/cli/replacement_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <tuple>
#include <utility>

namespace battlecalc::cli {
namespace {

/// Global, because a signal handler can be told nothing else.
std::atomic<const char*> unfinished_path = nullptr;

void remove_unfinished_file() {
  if (const char* path = unfinished_path.exchange(nullptr)) unlink(path);
}

extern "C" void remove_file_and_die(int signal) {
  remove_unfinished_file();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

mode_t new_file_permissions() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

void expect_success(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

ReplacementFile::ReplacementFile(std::filesystem::path target)
    : target_(std::move(target)), path_(target_.parent_path() / ".battlecalc-XXXXXX") {
  // Renaming would get past a file's own write protection.
  expect_success(access(target_.c_str(), W_OK) == 0 || errno == ENOENT);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(signal, remove_file_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  descriptor_ = mkstemp(path_.data());
  expect_success(descriptor_ >= 0);
  unfinished_path = path_.c_str();
}

ReplacementFile::~ReplacementFile() {
  close(descriptor_);
  remove_unfinished_file();
}

void ReplacementFile::replace_target() {
  struct stat old{};
  const bool exists = stat(target_.c_str(), &old) == 0;
  // Only root may give a file away, and some file systems have no permissions. Neither should lose the
  // result.
  if (exists) std::ignore = fchown(descriptor_, old.st_uid, old.st_gid);
  fchmod(descriptor_, exists ? old.st_mode & 0777 : new_file_permissions());
  expect_success(fsync(descriptor_) == 0 && rename(path_.c_str(), target_.c_str()) == 0);
  unfinished_path = nullptr;
}

}  // namespace battlecalc::cli
