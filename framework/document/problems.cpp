#include "framework/document/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "framework/document/text.hpp"

namespace battlecalc {

void Problems::add(Problem problem) {
  if (problems_.size() >= most) throw_if_any();
  problem.message = printable(problem.message);
  // What an alias repeats is still one mistake.
  const auto same = [&](const Problem& other) {
    return other.where.line == problem.where.line && other.where.column == problem.where.column &&
           other.message == problem.message && other.where.file == problem.where.file &&
           (other.where.line > 0 || other.path == problem.path);
  };
  if (std::ranges::none_of(problems_, same)) problems_.push_back(std::move(problem));
}

void Problems::add(std::string message, const Location& where, const std::string& path) {
  add({.message = std::move(message), .where = where, .path = path});
}

void Problems::adopt(const BadInput& error, const Location& where, const std::string& path) {
  refused_ = refused_ || error.is_refusal();
  for (Problem problem : error.problems()) {
    if (problem.where.file.empty() && problem.where.line == 0) problem.where = where;
    if (problem.path.empty()) problem.path = path;
    add(std::move(problem));
  }
}

void Problems::throw_if_any() const {
  if (problems_.empty()) return;
  std::vector<Problem> sorted = problems_;
  std::ranges::stable_sort(sorted, {}, [](const Problem& problem) {
    return std::tie(problem.where.file, problem.where.line, problem.where.column);
  });
  if (sorted.size() >= most) sorted.push_back({.message = fmt::format("stopped after {} mistakes", most)});
  if (refused_) throw Refusal(std::move(sorted));
  throw BadInput(std::move(sorted));
}

}  // namespace battlecalc
