#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "framework/document/errors.hpp"

namespace battlecalc {

/// What `step` throws as `Error`; empty if it passes.
template <class Error = BadInput>
std::vector<Problem> problems_of(const auto& step) {
  try {
    step();
  } catch (const Error& error) {
    return error.problems();
  }
  return {};
}

/// The same as the user reads it.
template <class Error = BadInput>
std::string mistakes_of(const auto& step) {
  const std::vector<Problem> problems = problems_of<Error>(step);
  return problems.empty() ? "no mistake" : BadInput(problems).what();
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace battlecalc
