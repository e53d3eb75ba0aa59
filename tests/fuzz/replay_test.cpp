#include <gtest/gtest.h>

#include <filesystem>

#include "framework/document/file.hpp"
#include "targets.hpp"

namespace battlecalc {
namespace {

/// An input whose name starts with `good-` must reach a result, and any other must be refused.
void replay(const std::filesystem::path& folder, bool (*target)(std::string_view)) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("fuzz/inputs" / folder)) {
    SCOPED_TRACE(entry.path());
    EXPECT_EQ(target(read_bytes(entry.path())), entry.path().filename().string().starts_with("good-"));
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(KeptInputs, FormulasShowNoFault) { replay("formula", fuzz::formula); }
TEST(KeptInputs, ScenariosShowNoFault) { replay("scenario", fuzz::scenario); }
TEST(KeptInputs, RostersShowNoFault) { replay("roster", fuzz::roster); }

}  // namespace
}  // namespace battlecalc
