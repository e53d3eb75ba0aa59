#pragma once

#include <functional>
#include <map>
#include <string>

namespace battlecalc {

/// Each question that was put to the disk, with its answer. With it, another machine reads the same input.
using FileRecord = std::map<std::string, std::string>;

/// While it lives, this thread notes all that it learns from the disk, or learns it from such notes instead.
class FileRecorder {
 public:
  enum Mode { record, replay };

  FileRecorder(FileRecord& files, Mode mode);
  FileRecorder(const FileRecorder&) = delete;
  FileRecorder& operator=(const FileRecorder&) = delete;
  ~FileRecorder();

  /// The answer to `question`, which `ask_disk` finds unless it is replayed. Every use of the disk comes
  /// here.
  static std::string answer(const std::string& question, const std::function<std::string()>& ask_disk);

 private:
  FileRecord& files_;
  Mode mode_;
  FileRecorder* outer_;
};

/// While it lives, this thread's only files are these, and the disk is out of its reach. They have no
/// folders.
class BroughtFiles {
 public:
  /// From each file's name to its bytes.
  explicit BroughtFiles(std::map<std::string, std::string> files);
  BroughtFiles(const BroughtFiles&) = delete;
  BroughtFiles& operator=(const BroughtFiles&) = delete;
  ~BroughtFiles();

  /// This thread's, or null.
  static const std::map<std::string, std::string>* current();

 private:
  std::map<std::string, std::string> files_;
  FileRecord none_;
  FileRecorder guard_{none_, FileRecorder::replay};
};

}  // namespace battlecalc
