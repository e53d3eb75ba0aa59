#include "framework/document/errors.hpp"

#include <utility>

namespace battlecalc {
namespace {

std::string one_to_a_line(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) text += (text.empty() ? "" : "\n") + to_string(problem);
  return text;
}

}  // namespace

std::string to_string(const Problem& problem) {
  const Location& where = problem.where;
  std::string text = where.file;
  if (where.line > 0) text += ":" + std::to_string(where.line);
  if (where.line > 0 && where.column > 0) text += ":" + std::to_string(where.column);
  if (!text.empty()) text += ": ";
  text += problem.message;
  if (!problem.excerpt.empty()) text += "\n" + problem.excerpt;
  return text;
}

BadInput::BadInput(std::vector<Problem> problems)
    : std::runtime_error(one_to_a_line(problems)), problems_(std::move(problems)) {}

BadInput::BadInput(std::string message, Location where)
    : BadInput(std::vector<Problem>{{.message = std::move(message), .where = std::move(where)}}) {}

}  // namespace battlecalc
