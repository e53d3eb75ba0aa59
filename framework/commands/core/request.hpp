#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/commands/core/caller.hpp"
#include "framework/document/node.hpp"

namespace battlecalc::commands {

/// One use of a command: its options, checked against their declarations, and who is asking.
class Request {
 public:
  /// `arguments` is a map from options to values, and `command` is `as_offered`. Both `command` and `caller`
  /// must outlive it. Throws BadInput for an option that is unknown, missing or of the wrong kind.
  Request(const Command& command, Node arguments, const Caller& caller);

  const Command& command() const { return command_; }
  const Caller& caller() const { return caller_; }

  /// Whether it was given. A flag that is false was not, nor was a program's null, "" or [].
  bool has(const std::string& option) const { return given_.contains(option); }
  /// Each value as it was given.
  std::span<const Node> nodes(const std::string& option) const;
  /// Its one value, or null.
  const Node* node(const std::string& option) const;
  std::vector<std::string> texts(const std::string& option) const;
  /// The value, or else the default, or else "". A choice comes back as the option spells it.
  std::string text(const std::string& option) const;
  /// The same, read as a scenario's numbers are, so `1e6` is whole. Each throws BadInput for any other text.
  double number(const std::string& option) const;
  std::int64_t whole(const std::string& option, std::int64_t min, std::int64_t max) const;

  /// The option's name for a message, in quotes and as this front end spells it.
  std::string quoted(const std::string& option) const;
  /// Throws BadInput if `option` and any of `others` were both given.
  void refuse_with(const std::string& option, const std::vector<std::string>& others) const;
  /// Tells the user how the input was read, now and in the answer's JSON.
  void note(std::string_view text) const;
  /// The command's answer, with the notes that were told on the way.
  Answer answer() const;

 private:
  Value read(const std::string& option, Field field) const;

  const Command& command_;
  const Caller& caller_;
  std::map<std::string, std::vector<Node>> given_;
  mutable std::vector<std::string> notes_;
};

/// The values that `value` gives an option, one to a node. Throws BadInput if they are of the wrong kind.
std::vector<Node> values_of(const Option& option, Node value, FrontEnd front_end);

/// Throws BadInput unless `map` is one, and has only these keys.
void expect_keys(const Node& map, std::span<const std::string> keys);

/// Runs `step`, and puts `path` before that of each mistake in it, so that it says which part is at fault.
void under_path(const std::string& path, const std::function<void()>& step);

}  // namespace battlecalc::commands
