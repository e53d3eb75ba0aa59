#include "framework/commands/api/reply.hpp"

#include <nlohmann/json.hpp>

#include "framework/report/json.hpp"

namespace battlecalc::commands {

Reply error_reply(int status, const BadInput& error) {
  Json problems = Json::array();
  for (const Problem& problem : error.problems()) {
    problems.push_back({{"message", problem.message},
                        {"path", problem.path},
                        {"file", problem.where.file},
                        {"line", problem.where.line},
                        {"column", problem.where.column}});
  }
  return {.status = status, .body = json_text({{"error", error.what()}, {"problems", problems}})};
}

Reply error_reply(int status, const std::string& message) { return error_reply(status, BadInput{message}); }

Reply not_found_reply() { return error_reply(404, "there is nothing at this address"); }

}  // namespace battlecalc::commands
