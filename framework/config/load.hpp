#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/settings.hpp"
#include "framework/ruleset/registry.hpp"

namespace battlecalc {

namespace detail {
struct WrittenScenario;
}

/// A scenario with all that is needed to run it.
struct Fight {
  std::shared_ptr<const Ruleset> ruleset;
  Scenario scenario;
  Settings settings{};               ///< From `simulation:`.
  std::vector<std::string> notes{};  ///< What the user should hear about the input, though it is no mistake.
  std::string name{};                ///< From `name:`; may be empty.
  std::shared_ptr<const detail::WrittenScenario> written{};  ///< Not public: its formulas and gear, if any.
};

struct LoadOptions {
  std::vector<std::string> overrides{};  ///< Each is `PATH=VALUE`, as for `--set`.
  std::string encoding{};  ///< As for `--encoding`. Empty is UTF-8, or what an XML file declares.
};

/// Reads and checks a scenario file. Throws BadInput with all its mistakes.
Fight load_fight(const std::filesystem::path& file, const Registry& registry,
                 const LoadOptions& options = {});

/// The same from text, which `name` stands for in errors. It may refer to no file.
Fight parse_fight(std::string_view text, const std::string& name, const Registry& registry,
                  const LoadOptions& options = {});

}  // namespace battlecalc
