#pragma once

#include <functional>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "apps/server/library.hpp"
#include "apps/server/limits.hpp"
#include "apps/server/reply.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/report/style.hpp"

namespace battlecalc::server {

/// One request to the API: what its body says, what that loads, and where the answer goes.
/// Nothing that it loads may name a file.
class Call {
 public:
  /// Throws BadInput if `body` is not a map, or has a key that is not one of `keys`.
  Call(std::string_view body, std::span<const std::string> keys, const Library& library, const Limits& limits,
       std::function<bool()> should_stop);

  const Limits& limits() const { return limits_; }
  const Library& library() const { return library_; }
  const Node& body() const { return body_; }

  /// The ruleset that `reference` names or spells out.
  std::shared_ptr<const Ruleset> ruleset(const Node& reference) const;
  /// The one in `ruleset_text`, or null.
  const std::shared_ptr<const Ruleset>& own_ruleset() const { return own_ruleset_; }
  /// The units in `roster_text`, if there is any.
  std::optional<Roster> own_roster(const Ruleset& ruleset) const;
  /// The fight that the `scenario` and `set` of `holder` give, with its settings `bounded`.
  LoadedFight load(const Node& holder, PerSide<bool> open = {}) const;
  Fight fight() const { return load(body_).fight; }
  /// `settings` with the request's deadline. Throws Refusal for too many trials.
  Settings bounded(Settings settings) const;

  /// For the format `html` this says JSON, and the page is wrapped around what is written.
  const Style& style() const { return style_; }
  bool wants_html() const { return html_; }
  std::ostream& out() { return out_; }
  /// What was written, as the answer of `command`.
  Reply reply(std::string_view command) &&;

 private:
  Node body_;
  const Library& library_;
  const Limits& limits_;
  std::function<bool()> should_stop_;
  std::shared_ptr<const Ruleset> own_ruleset_;
  std::vector<RosterSource> own_rosters_;
  Style style_;
  std::string content_type_;
  bool html_ = false;
  std::ostringstream out_;
};

}  // namespace battlecalc::server
