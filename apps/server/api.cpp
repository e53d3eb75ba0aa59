#include "apps/server/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "apps/server/form.hpp"
#include "apps/server/routes.hpp"
#include "apps/web/embed/page.hpp"

namespace battlecalc::server {
namespace {

constexpr std::string_view page_path = "/";
constexpr std::string_view catalogue_path = "/api/rulesets";

const Route* find_route(std::string_view path) {
  const auto routes = post_routes();
  const auto route = std::ranges::find(routes, path, [](const Route& each) { return "/api/" + each.name; });
  return route != routes.end() ? &*route : nullptr;
}

}  // namespace

Api::Api(Library library, Limits limits) : library_(std::move(library)), limits_(limits) {}

std::string_view Api::method_of(std::string_view path) {
  if (path == page_path || path == catalogue_path) return "GET";
  return find_route(path) != nullptr ? "POST" : "";
}

Reply Api::answer(std::string_view path, std::string_view body,
                  const std::function<bool()>& abandoned) const {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + limits_.work_time;
  const auto should_stop = [&] { return Clock::now() >= deadline || (abandoned && abandoned()); };
  try {
    if (path == page_path)
      return {.content_type = "text/html; charset=utf-8", .body = std::string{web_page()}};
    if (path == catalogue_path) return {.body = json_text(catalogue_of(library_))};

    const Route* route = find_route(path);
    if (route == nullptr) return error_reply(404, "there is nothing at this address");
    Call call{body, route->keys, library_, limits_, should_stop};
    route->answer(call);
    return std::move(call).reply(route->name);
  } catch (const Refusal& refusal) {
    return error_reply(422, refusal);
  } catch (const BadInput& mistake) {
    return error_reply(400, mistake);
  } catch (const Interrupted&) {
    return error_reply(422, fmt::format("this needs more than the {} seconds that a request may take; "
                                        "ask for less, or use the command line",
                                        std::chrono::duration<double>{limits_.work_time}.count()));
  }
}

}  // namespace battlecalc::server
