#include <gmock/gmock.h>

#include "tests/shell/shell.hpp"

namespace battlecalc {
namespace {

/// Input past one limit. `command` may use the shell functions of `prelude`.
struct PastLimit {
  std::string name;
  std::string command;
  std::string message;
};

constexpr const char* prelude = R"sh(
  many() { yes -- "$1" | head -n "$2"; }
  joined() { many "$1" "$2" | tr -d '\n'; }
  check() { cat > "$1"; battlecalc check "$@"; }
  damage() { echo 'name: x'; echo 'stats: {health: {type: whole, min: 1, role: health, example: 9}}'; echo -n 'damage: '; cat; }
  printf 'ruleset: polytopia\nattacker: &a {attack: 3, defence: 1, hp: 5}\ndefender: *a\n' > duel.yaml
)sh";

// The address sanitizer reserves terabytes of address space, so it cannot run under the cap.
#if defined(__SANITIZE_ADDRESS__)
#define MEMORY_CAP ""
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MEMORY_CAP ""
#endif
#endif
#ifndef MEMORY_CAP
#define MEMORY_CAP "ulimit -v 1048576\n"
#endif

class Limits : public testing::TestWithParam<PastLimit> {};

TEST_P(Limits, TheRefusalNamesTheLimitAndFitsInAGigabyte) {
  const shell::Ran ran = shell::Shell().run(std::string(MEMORY_CAP) + prelude + GetParam().command);
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.err, testing::HasSubstr(GetParam().message));
  EXPECT_LT(ran.err.size(), 2000);
}

const std::vector<PastLimit> past_limits{
    {"endless_file", "battlecalc run /dev/zero", "limit of 16 MB"},
    {"endless_input", "yes | battlecalc run -", "limit of 16 MB"},
    {"yaml_size", "many '# a comment' 400000 | check f.yaml", "limit of 4 MB"},
    {"yaml_nesting", "joined [ 100000 | check f.yaml", "limit of 64 levels"},
    {"yaml_block_nesting", "joined '- ' 10000 | check f.yaml", "limit of 64 levels"},
    {"yaml_values", "{ echo [; joined a, 600000; echo ]; } | check f.yaml", "limit of 500000"},
    {"json_values", "{ echo [; joined 1, 2000000; echo ]; } | check f.json", "limit of 2000000"},
    {"map_formulas",
     "echo \"{units: [{name: a, hp: 1}], ruleset: polytopia, where: [$(joined 'hp > 0,' 101)]}\" | check "
     "f.yaml",
     "limit of 100"},
    {"yaml_aliases",
     R"sh({ echo 'a0: &a0 [x,x]'; for i in {1..40}; do echo "a$i: &a$i [*a$((i-1)),*a$((i-1))]"; done; } | check f.yaml)sh",
     "limit of 500000"},
    {"xml_values", "{ echo '<r>'; joined '<a b=\"\"/>' 1000001; echo '</r>'; } | check f.xml",
     "limit of 2000000"},
    {"xml_nesting", "joined '<a>' 100000 | check f.xml", "limit of 64 levels"},
    {"csv_columns", "{ echo name,hp; joined , 20000; } | check f.csv --ruleset polytopia", "limit of 16384"},
    {"roster_entries", "{ echo name,hp; seq -f %g,1 20001; } | check f.csv --ruleset polytopia",
     "limit of 20000"},
    {"side_units", "battlecalc run duel.yaml --attacker \"$(joined a, 2000)\"", "limit of 1000"},
    {"formula_length", "{ joined 1+ 10000; echo 1; } | damage | check f.yaml", "5000"},
    {"formula_nesting", "{ joined '(' 100; echo -n 1; joined ')' 100; } | damage | check f.yaml", "64"},
    {"dice", "echo 1000000d1000000 | damage | check f.yaml", "limit"},
    {"health", "battlecalc run duel.yaml --set attacker.health=1e13", "limit of 1000000000000"},
    {"trials", "battlecalc run duel.yaml --trials 1e12", "limit of 100000000000"},
    {"sampled_length",
     "battlecalc run duel.yaml --method simulate --set attacker.hp=1e12 --set defender.hp=1e12",
     "limit is 1000000"},
    {"states",
     "battlecalc run --ruleset theresmore-game --method exact --set rules.difficulty=deity --attacker "
     "'archer 9' "
     "--defender 'bandit 99, deserter 99, zombie 99, skeleton 99, ghost 99, orc_warrior 99'",
     "limit of 1000000"},
    {"sampled_steps", "battlecalc run --ruleset risk --attacker 1e9 --defender 1e9 --method simulate",
     "limit is 1e+09"},
    {"rows", "battlecalc sweep duel.yaml --vary attacker.hp=1..100000 --vary defender.hp=1..100000",
     "limit is 1000000000"},
};

INSTANTIATE_TEST_SUITE_P(Each, Limits, testing::ValuesIn(past_limits),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace battlecalc
