#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "framework/document/errors.hpp"

namespace battlecalc {

/// Gathers an input's mistakes, so that the user hears of them all at once.
class Problems {
 public:
  /// Past this many the input is surely not what it was taken for, and `add` throws.
  static constexpr std::size_t most = 100;

  void add(Problem problem);
  void add(std::string message, const Location& where, const std::string& path = {});

  /// Runs `step`, and says whether it passed. Its mistakes get this place and path if they have none.
  template <std::invocable Step>
  bool attempt(const Location& where, const std::string& path, Step&& step) {
    try {
      step();
      return true;
    } catch (const BadInput& error) {
      adopt(error, where, path);
      return false;
    }
  }

  std::size_t size() const { return problems_.size(); }

  /// Throws BadInput if there are any, with each file's in the order of its lines.
  void throw_if_any() const;

 private:
  void adopt(const BadInput& error, const Location& where, const std::string& path);

  std::vector<Problem> problems_;
  bool refused_ = false;
};

}  // namespace battlecalc
