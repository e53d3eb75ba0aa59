#include "framework/commands/api/reply.hpp"

#include <nlohmann/json.hpp>

namespace battlecalc::commands {

Json problems_json(std::span<const Problem> problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) {
    list.push_back({{"message", problem.message},
                    {"path", problem.path},
                    {"file", problem.where.file},
                    {"line", problem.where.line},
                    {"column", problem.where.column}});
  }
  return list;
}

Reply error_reply(int status, const BadInput& error) {
  return {.status = status,
          .body = json_text({{"error", error.what()}, {"problems", problems_json(error.problems())}})};
}

Reply error_reply(int status, const std::string& message) { return error_reply(status, BadInput{message}); }

Reply not_found_reply() { return error_reply(404, "there is nothing at this address"); }

}  // namespace battlecalc::commands
