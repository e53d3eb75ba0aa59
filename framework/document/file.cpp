#include "framework/document/file.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <sstream>
#include <system_error>
#include <type_traits>

#include "framework/document/file_record.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

thread_local std::filesystem::path banned_file;
thread_local const std::map<std::string, std::string>* brought_files = nullptr;

BadInput unreadable(const std::filesystem::path& file) {
  return BadInput("cannot read this file: " + std::generic_category().message(errno), {file_label(file)});
}

std::string read_stream(std::FILE* stream, const std::filesystem::path& file) {
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (!std::feof(stream)) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream));
    if (std::ferror(stream)) throw unreadable(file);
    if (bytes.size() > max_file_bytes) {
      throw Refusal(fmt::format("the file is larger than the limit of {} MB", max_file_bytes / megabyte),
                    {file_label(file)});
    }
  }
  return bytes;
}

/// Each name is followed by a NUL, which no name holds.
std::string list_folder(const std::filesystem::path& folder, const std::string& ending) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  std::size_t seen = 0;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (++seen > max_folder_files) {
      throw Refusal(fmt::format("the folder holds more files than the limit of {}", max_folder_files),
                    {file_label(folder)});
    }
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden) entry.disable_recursion_pending();
    if (!hidden && file_ending(entry->path()) == ending) files.push_back(entry->path());
  }
  if (error) throw BadInput("cannot read this folder: " + error.message(), {file_label(folder)});
  std::ranges::sort(files);
  std::string names;
  for (const std::filesystem::path& file : files) names += file.string() + '\0';
  return names;
}

std::string open_and_read(const std::filesystem::path& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!stream) throw unreadable(file);
  return read_stream(stream.get(), file);
}

/// A pipe, such as a shell's `<(...)`, gives its bytes once, and a file may be looked at before it is read.
std::string read_pipe(const std::filesystem::path& file, const struct stat& pipe) {
  thread_local std::map<std::pair<dev_t, ino_t>, std::string> kept;
  const std::pair identity(pipe.st_dev, pipe.st_ino);
  if (!kept.contains(identity)) kept.emplace(identity, open_and_read(file));
  return kept.at(identity);
}

std::string read_from_disk(const std::filesystem::path& file) {
  if (file == "-") {
    static const std::string input = read_stream(stdin, file);
    return input;
  }
  std::error_code no_such_file;
  if (std::filesystem::is_regular_file(banned_file, no_such_file) && is_same_file(file, banned_file)) {
    throw BadInput(
        fmt::format("'--output' would overwrite {}, which this command reads", in_quotes(file.string())));
  }
  struct stat facts{};
  return stat(file.c_str(), &facts) == 0 && S_ISFIFO(facts.st_mode) ? read_pipe(file, facts)
                                                                    : open_and_read(file);
}

bool whether(const std::string& question, const std::function<bool(std::error_code&)>& ask_disk) {
  std::error_code no_such_file;
  return FileRecorder::answer("whether " + question, [&] { return ask_disk(no_such_file) ? "yes" : "no"; }) ==
         "yes";
}

}  // namespace

FileAccess FileAccess::beside(const std::filesystem::path& file, const std::string& encoding) {
  return {.folder = file.parent_path(), .encoding = encoding};
}

std::filesystem::path FileAccess::resolve(const Node& name) const {
  if (brought_files != nullptr) {
    std::filesystem::path file = std::filesystem::path{trim(name.text)}.filename();
    if (brought_files->contains(file.string())) return file;
    throw BadInput("the file " + in_quotes(file.string()) + " is needed too; open them together", name.where);
  }
  if (!folder)
    throw BadInput(in_quotes(name.text) + " is not known, and no file may be named here", name.where);
  std::filesystem::path path = *folder / trim(name.text);
  if (trim(name.text).empty()) throw BadInput("the path of a file is needed here", name.where);
  if (!is_there(path)) {
    throw BadInput(fmt::format("there is no file '{}'", printable(path.string())), name.where);
  }
  return path;
}

BroughtFiles::BroughtFiles(std::map<std::string, std::string> files) : files_(std::move(files)) {
  brought_files = &files_;
}

BroughtFiles::~BroughtFiles() { brought_files = nullptr; }

const std::map<std::string, std::string>* BroughtFiles::current() { return brought_files; }

ReadingBan::ReadingBan(std::filesystem::path file) { banned_file = std::move(file); }

ReadingBan::~ReadingBan() { banned_file.clear(); }

std::string file_label(const std::filesystem::path& file) {
  return file == "-" ? "<stdin>" : printable(file.string());
}

std::string file_ending(const std::filesystem::path& file) { return fold_name(file.extension().string()); }

bool is_there(const std::filesystem::path& path) {
  if (brought_files != nullptr) return brought_files->contains(path.string());
  return whether(path.string() + " exists",
                 [&](auto& error) { return std::filesystem::exists(path, error); });
}

bool is_folder(const std::filesystem::path& path) {
  if (brought_files != nullptr) return false;
  return whether(path.string() + " is a folder",
                 [&](auto& error) { return std::filesystem::is_directory(path, error); });
}

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  if (brought_files != nullptr) return one == other;
  return whether(one.string() + " is " + other.string(),
                 [&](auto& error) { return std::filesystem::equivalent(one, other, error); });
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, const std::string& ending) {
  std::istringstream names{FileRecorder::answer(fmt::format("the {} files in {}", ending, folder.string()),
                                                [&] { return list_folder(folder, ending); })};
  std::vector<std::filesystem::path> files;
  for (std::string name; std::getline(names, name, '\0');) files.emplace_back(name);
  return files;
}

std::string read_bytes(const std::filesystem::path& file) {
  if (brought_files != nullptr && brought_files->contains(file.string()))
    return brought_files->at(file.string());
  return FileRecorder::answer("the file " + file.string(), [&] { return read_from_disk(file); });
}

std::string decode(std::string_view bytes, const std::string& encoding, const std::string& file) {
  std::string from = encoding;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) from = "UTF-16";
  if (bytes.starts_with("\xef\xbb\xbf")) from = "UTF-8";
  if (from.empty() || fold_name(from) == "utf_8") return clean_text(bytes, file);

  // `//IGNORE` would drop text in silence.
  const bool plain_name = from.find('/') == std::string::npos;
  iconv_t opened = plain_name ? iconv_open("UTF-8", from.c_str()) : nullptr;
  if (!opened || reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw BadInput(
        fmt::format("unknown encoding {}; try UTF-8, UTF-16LE or windows-1252, or see `iconv --list`",
                    in_quotes(from)),
        {file});
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);

  std::string text(4 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter.get(), &in, &unread, &out, &room);
  // Some converters hold a letter back, in case an accent follows it.
  iconv(converter.get(), nullptr, nullptr, &out, &room);
  text.resize(text.size() - room);
  if (unread > 0) {
    throw BadInput(
        fmt::format("these bytes are not {}; name the file's true encoding with --encoding", printable(from)),
        locate(text, text.size(), file));
  }
  return clean_text(text, file);
}

std::string read_text(const std::filesystem::path& file, const std::string& encoding) {
  return decode(read_bytes(file), encoding, file_label(file));
}

}  // namespace battlecalc
