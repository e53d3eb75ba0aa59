#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/node.hpp"

namespace battlecalc {

/// How the files that a document names are found and read. As it starts, no file may be named.
struct FileAccess {
  std::optional<std::filesystem::path> folder{};  ///< Where relative paths start.
  std::string encoding{};  ///< Empty if none was stated: UTF-8, or what an XML file declares.

  /// For the paths written in `file`. For `-` or no file, they start at the working folder.
  static FileAccess beside(const std::filesystem::path& file, const std::string& encoding = {});

  /// The file or folder that `name` gives. Throws BadInput if there is none, or none may be named.
  std::filesystem::path resolve(const Node& name) const;
};

/// While it lives, this thread refuses to read `file`, because that is about to be replaced.
class ReadingBan {
 public:
  explicit ReadingBan(std::filesystem::path file);
  ReadingBan(const ReadingBan&) = delete;
  ReadingBan& operator=(const ReadingBan&) = delete;
  ~ReadingBan();
};

/// What messages call a file; `-` is standard input.
std::string file_label(const std::filesystem::path& file);

/// A file's ending in lower case, as `.csv`.
std::string file_ending(const std::filesystem::path& file);

bool is_there(const std::filesystem::path& path);

bool is_folder(const std::filesystem::path& path);

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// The files at any depth of `folder` that have this ending and are not hidden, in order.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, const std::string& ending);

/// All of a file; `-` is standard input. That, or any pipe, gives the same each time. Throws BadInput if it
/// cannot be read, and Refusal if it is too large.
std::string read_bytes(const std::filesystem::path& file);

/// `bytes` as UTF-8. A byte order mark states the encoding, and so wins over `encoding`.
/// An empty `encoding` is UTF-8.
std::string decode(std::string_view bytes, const std::string& encoding, const std::string& file);

/// A file's bytes, decoded.
std::string read_text(const std::filesystem::path& file, const std::string& encoding = {});

}  // namespace battlecalc
