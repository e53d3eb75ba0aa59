#include "framework/document/file_record.hpp"

#include <utility>

#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

thread_local FileRecorder* current_recorder = nullptr;

}  // namespace

FileRecorder::FileRecorder(FileRecord& files, Mode mode)
    : files_(files), mode_(mode), outer_(std::exchange(current_recorder, this)) {}

FileRecorder::~FileRecorder() { current_recorder = outer_; }

std::string FileRecorder::answer(const std::string& question, const std::function<std::string()>& ask_disk) {
  if (current_recorder == nullptr) return ask_disk();
  FileRecord& files = current_recorder->files_;
  if (const auto known = files.find(question); known != files.end()) return known->second;
  if (current_recorder->mode_ == replay) throw BadInput("the request did not bring " + printable(question));
  return files[question] = ask_disk();
}

}  // namespace battlecalc
