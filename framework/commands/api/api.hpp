#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "framework/commands/api/library.hpp"
#include "framework/commands/api/reply.hpp"
#include "framework/commands/core/caller.hpp"

namespace battlecalc::commands {

class ProgressBoard;

struct ApiOptions {
  Limits limits{};
  std::optional<std::chrono::milliseconds> work_time{};  ///< For each request.
  HtmlMaker html{};
  bool reads_files = false;  ///< Whether a request may name files, as on the command line.
};

/// How the sender of one request follows it.
struct Sender {
  std::function<bool()> has_left{};           ///< Asked often, from any thread. Once it is true, work stops.
  std::function<void(double)> on_progress{};  ///< Told the share that is done.
  RowRunner run_rows = for_each_row;          ///< As in Caller.
};

/// The JSON API, apart from how requests arrive: a server or a browser's worker carries it.
/// Unless told to, it reads no file for a request. It is safe to use from many threads.
class Api {
 public:
  explicit Api(Library library, ApiOptions options = {});

  /// "GET" or "POST", or "" where there is nothing. A route is a command's name, or one of the page's own.
  static std::string_view method_of(std::string_view route);

  /// Answers a request, or says what is wrong with it.
  Reply answer(std::string_view route, std::string_view body, const Sender& sender = {}) const;

 private:
  Library library_;
  ApiOptions options_;
  std::shared_ptr<ProgressBoard> progress_;
};

}  // namespace battlecalc::commands
