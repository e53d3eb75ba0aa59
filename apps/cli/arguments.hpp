#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli/command.hpp"

namespace battlecalc::cli {

/// What was typed after a command's name. An option that the command lacks is never there.
class Arguments {
 public:
  /// Throws BadInput for an unknown, repeated or incomplete option, or the wrong count of operands.
  Arguments(const Command& command, const std::vector<std::string>& words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(const std::string& option) const { return given_.contains(option); }
  /// Each value of an option that repeats.
  std::vector<std::string> values(const std::string& option) const;
  /// A choice comes back as the option spells it.
  std::optional<std::string> text(const std::string& option) const;
  /// Read as a scenario's numbers are, so `1e6` is whole. Throws BadInput outside the range.
  std::optional<std::int64_t> whole(const std::string& option, std::int64_t min, std::int64_t max) const;

 private:
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>> given_;
};

}  // namespace battlecalc::cli
