#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace battlecalc {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
};

/// One mistake in a user's input.
struct Problem {
  std::string message;  ///< The cause, and a suggestion where there is one.
  Location where{};
  std::string path{};     ///< The scenario key at fault, as `attacker.attack` or `attacker.2.count`.
  std::string excerpt{};  ///< The text at fault and a caret under it, on two lines.
};

/// `file:line:column: message`, then any excerpt.
std::string to_string(const Problem& problem);

/// The input is wrong. It lists every mistake found, and `what()` gives them a line each.
class BadInput : public std::runtime_error {
 public:
  explicit BadInput(std::vector<Problem> problems);
  explicit BadInput(std::string message, Location where = {});

  const std::vector<Problem>& problems() const { return problems_; }
  virtual bool is_refusal() const { return false; }

 private:
  std::vector<Problem> problems_;
};

/// The input is sound, but past a limit or beyond the method asked for. The message names which.
class Refusal : public BadInput {
 public:
  using BadInput::BadInput;
  bool is_refusal() const override { return true; }
};

/// The caller asked the work to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace battlecalc
