#include "framework/document/text.hpp"

#include "framework/document/file.hpp"
#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Names, CaseSpacingAndTheFormOfAccentsDoNotMatter) {
  EXPECT_EQ(fold_name(" Max-Damage Dealt "), "max_damage_dealt");
  EXPECT_EQ(fold_name("ÉPÉE\u00a0Lourde"), "épée_lourde");
  EXPECT_EQ(fold_name("E\u0301pe\u0301e"), "épée");
  EXPECT_EQ(fold_name("РЫЦАРЬ"), "рыцарь");
  EXPECT_EQ(fold_name("Straße"), fold_name("STRASSE"));
  EXPECT_NE(fold_name("épée"), fold_name("epee"));
}

TEST(Names, OnlyANearNameIsSuggested) {
  const std::vector<std::string> known{"attack", "defence", "health", "melee_accuracy"};
  EXPECT_EQ(did_you_mean("atack", known), "; did you mean 'attack'?");
  EXPECT_EQ(did_you_mean("HEATLH", known), "; did you mean 'health'?");
  EXPECT_EQ(did_you_mean("accuracy", known), "; did you mean 'melee_accuracy'?");
  EXPECT_EQ(did_you_mean("mana", known), "");
}

TEST(Text, QuotedTextCannotSteerATerminalOrFillIt) {
  EXPECT_EQ(in_quotes("é\x1b[2J\xff"), "'é\\x1b[2J\\xff'");
  EXPECT_EQ(in_quotes(repeated("é", 500)), "'" + repeated("é", 80) + "...'");
}

TEST(Text, ALongListEndsInACount) {
  const std::vector<std::string> items{"a", "b", "c", "d"};
  EXPECT_EQ(list_in_words(items, "or"), "a, b, c or d");
  EXPECT_EQ(list_in_words(items, "and", 2), "a, b and 2 more");
}

TEST(Decode, AByteOrderMarkOrTheOptionStatesTheEncoding) {
  EXPECT_EQ(decode("\xff\xfe\xe9\0\r\0\n\0"s, "UTF-8", "f"), "é\n");
  EXPECT_EQ(decode("\xfe\xff\0\xe9"s, "UTF-8", "f"), "é");
  EXPECT_EQ(decode("\xef\xbb\xbfé", "windows-1252", "f"), "é");
  EXPECT_EQ(decode("\xe9\x80", "windows-1252", "f"), "é€");
  EXPECT_EQ(decode("\x8b\x52", "Shift_JIS", "f"), "騎");
  // This converter holds each letter back until it sees whether an accent follows.
  EXPECT_EQ(decode("R\xf4n", "windows-1258", "f"), "Rôn");
}

TEST(Decode, NothingIsGuessedOrDropped) {
  EXPECT_THAT(mistakes_of([] { decode("a\n\xe9", "UTF-8", "f"); }),
              StartsWith("f:2:1: the byte 0xE9 is not UTF-8"));
  EXPECT_THAT(mistakes_of([] { decode("a\nb\xe9", "ASCII", "f"); }),
              StartsWith("f:2:2: these bytes are not ASCII"));
  for (const char* name : {"klingon", "ASCII//IGNORE"}) {
    EXPECT_THAT(mistakes_of([&] { decode("a", name, "f"); }), StartsWith("f: unknown encoding"));
  }
}

TEST(Files, WhatCannotBeReadSaysWhy) {
  EXPECT_EQ(mistakes_of([] { read_text("no-such.yaml"); }),
            "no-such.yaml: cannot read this file: No such file or directory");
  EXPECT_EQ(mistakes_of([] { read_text("."); }), ".: cannot read this file: Is a directory");
  EXPECT_THAT(mistakes_of<Refusal>([] { read_text("/dev/zero"); }), HasSubstr("limit of 16 MB"));
}

TEST(Problems, TheyComeInTheOrderOfTheFileAndStopAtAHundred) {
  Problems problems;
  problems.add("late", {"f", 9, 1});
  problems.attempt({"f", 2, 3}, "a.b", [] { throw BadInput("early"); });
  EXPECT_EQ(mistakes_of([&] { problems.throw_if_any(); }), "f:2:3: early\nf:9:1: late");
  const auto flood = problems_of([&] {
    for (int line = 10; line < 1000; ++line) problems.add("more", {"f", line, 1});
  });
  ASSERT_EQ(flood.size(), 101);
  EXPECT_EQ(flood.back().message, "stopped after 100 mistakes");
}

}  // namespace
}  // namespace battlecalc
