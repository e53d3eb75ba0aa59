#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "framework/config/scenario/request.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {

/// Two made-up games with every kind of field: `duel`, and `war`, which has a roster and several units a
/// side.
const Registry& made_up_games();

inline Fight parsed(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return parse_fight(text, "f", made_up_games(), {.overrides = overrides});
}

inline std::string mistakes_in(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return mistakes_of([&] { parsed(text, overrides); });
}

/// A test with a folder of its own.
class WithFiles : public testing::Test {
 protected:
  WithFiles();
  ~WithFiles() override { std::filesystem::remove_all(folder); }

  std::filesystem::path write(const std::string& name, const std::string& bytes) const;

  std::filesystem::path folder;
};

}  // namespace battlecalc
