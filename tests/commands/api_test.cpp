#include "framework/commands/api/api.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "apps/server/limits.hpp"
#include "framework/commands/api/form.hpp"
#include "framework/commands/core/request.hpp"
#include "framework/report/ruleset_report.hpp"
#include "framework/ruleset/compile.hpp"
#include "rulesets/builtin.hpp"
#include "tests/commands/fixtures.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::commands {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

const Library& usual_library() {
  static const Library library{builtin_rulesets()};
  return library;
}

Reply post(const std::string& route, const std::string& body,
           const ApiOptions& options = server::served_options()) {
  return Api{usual_library(), options}.answer(route, body);
}

json answered(const Reply& reply) {
  EXPECT_EQ(reply.status, 200) << reply.body;
  return json::parse(reply.body);
}

json first_problem(const Reply& reply, int status) {
  EXPECT_EQ(reply.status, status) << reply.body;
  return json::parse(reply.body).at("problems").at(0);
}

std::string refusal(const Reply& reply, int status) { return first_problem(reply, status).at("message"); }

const std::string three_units = "name,attack,defence,health\nAnt,10,0,10\nBear,20,0,50\nCat,10,0,30\n";

TEST(Api, RunsAFight) {
  const json metrics = answered(post("run", duel_with())).at("metrics");
  EXPECT_EQ(metrics.at("attacker_win"), 1);
  EXPECT_EQ(metrics.at("duration"), 7);
  EXPECT_EQ(metrics.at("attacker_health_left"), 75);
}

TEST(Api, ListsEachRulesetWithItsSummary) {
  const json catalogue = answered(Api{usual_library()}.answer("rulesets", ""));
  const std::vector<std::string> names = usual_library().registry().names();
  ASSERT_EQ(catalogue.at("rulesets").size(), names.size());
  EXPECT_EQ(catalogue.at("rulesets").at(0).at("name"), names.front());
  EXPECT_NE(catalogue.at("rulesets").at(0).at("summary"), "");
  EXPECT_THAT(names, testing::Contains(catalogue.at("first").get<std::string>()));
  EXPECT_EQ(post("form", json{{"ruleset_text", catalogue.at("starter")}}.dump()).status, 200);
}

TEST(Api, WritesEachFormat) {
  const Reply text = post("run", duel_with(R"(, "format": "text")"));
  EXPECT_EQ(text.content_type, "text/plain; charset=utf-8");
  EXPECT_THAT(text.body, HasSubstr("Knight wins 100%"));
  EXPECT_EQ(post("run", duel_with(R"(, "format": "csv")")).content_type, "text/csv; charset=utf-8");
  EXPECT_THAT(refusal(post("run", duel_with(R"(, "format": "pdf")")), 400), HasSubstr("markdown"));
}

TEST(Api, NamesStayTextInAReport) {
  const Reply reply = post("run", duel_with(R"(, "format": "html", "set": "attacker.name=</script><!--")"));
  if (!has_web_page()) {
    EXPECT_THAT(refusal(reply, 422), HasSubstr("BATTLECALC_WEB"));
    return;
  }
  EXPECT_THAT(reply.body, HasSubstr(R"(\u003c/script>\u003c!--)"));
  EXPECT_THAT(reply.body, Not(HasSubstr("</script><!--")));
}

TEST(Api, EveryGamesExampleRunsAsItsFormHoldsIt) {
  for (const std::string& name : usual_library().registry().names()) {
    const json form = answered(post("form", json{{"ruleset", name}}.dump()));
    json scenario = form.at("example");
    scenario["ruleset"] = name;
    for (const char* side : {"attacker", "defender"}) {
      if (scenario[side].size() == 1) scenario[side] = json(scenario[side].at(0));
    }
    const json checked = answered(post("scenario", json{{"scenario", scenario}}.dump()));
    EXPECT_EQ(checked.at("entries"), form.at("example")) << name;
    EXPECT_EQ(answered(post("run", json{{"scenario", checked.at("yaml")}}.dump())).at("ruleset"), name);
  }
}

TEST(Api, ReadsASheetFromItsTextOrItsBytes) {
  const json text =
      answered(post("roster", R"({"ruleset": "risk", "roster_text": "name,armies,hue\nA,2,red"})"));
  EXPECT_EQ(text.at("units").at(0).at("stats").at("armies"), "2");
  EXPECT_THAT(text.at("notes").at(0).get<std::string>(), HasSubstr("hue"));
  // "name,armies", a line break, and "A,2".
  const json bytes = answered(post("roster", "{ruleset: risk, roster_hex: 6e616d652c61726d6965730a412c32}"));
  EXPECT_EQ(bytes.at("units"), text.at("units"));
  for (const std::string digits : {"6e6", "6g", "-1"}) {
    EXPECT_THAT(refusal(post("roster", "{ruleset: risk, roster_hex: " + digits + "}"), 400),
                HasSubstr("hexadecimal"));
  }
}

TEST(Api, RunsARulesetThatTheRequestBrings) {
  const json unit{{"health", 1}, {"aim", "50%"}};
  const json request{{"ruleset_text", coin_ruleset}, {"scenario", {{"attacker", unit}, {"defender", unit}}}};
  EXPECT_NEAR(answered(post("run", request.dump())).at("metrics").at("attacker_win"), 2.0 / 3, 1e-7);
  EXPECT_EQ(post("form", R"({"ruleset": "coin"})").status, 400) << "it must not outlive its request";
}

TEST(Api, ASavedScenarioRunsWithoutTheFilesThatWereServed) {
  Library library = usual_library();
  library.add_ruleset(compile_ruleset(coin_ruleset, "coin.yaml", library.registry()), coin_ruleset);
  library.add_roster(parse_roster_source("name,health,aim\nTosser,1,50%\n", "units.csv"));
  const json saved = answered(Api{library}.answer(
      "scenario", "scenario: {ruleset: coin, attacker: {unit: tosser}, defender: {unit: tosser}}"));
  const json result = answered(post("run", json{{"scenario", saved.at("yaml")}}.dump()));
  EXPECT_NEAR(result.at("metrics").at("attacker_win"), 2.0 / 3, 1e-7);
}

TEST(Api, ARosterGoesToTheGamesThatItSuits) {
  Library library = usual_library();
  library.add_roster(parse_roster_source(three_units, "units.csv"));
  const auto units_of = [&](const std::string& game) {
    return answered(Api{library}.answer("form", "ruleset: " + game)).at("roster").at("units").size();
  };
  EXPECT_EQ(units_of("theresmore"), 3);
  EXPECT_EQ(units_of("cursebreaker"), 0);
  EXPECT_THROW(library.add_roster(parse_roster_source("name,colour\nAnt,red\n", "units.csv")), BadInput);
}

TEST(Api, AMistakeSaysWhichFieldItIsIn) {
  const auto path = [](const std::string& route, const std::string& body) {
    return first_problem(post(route, body), 400).at("path");
  };
  const std::string wrong = duel_with(R"(, "set": "defender.health=lots")");
  EXPECT_EQ(path("run", wrong), "defender.health");
  EXPECT_EQ(path("compare", R"({"scenarios": [)" + duel_with() + "," + wrong + "]}"),
            "scenarios.2.defender.health");
  EXPECT_EQ(path("sweep", duel_with(R"(, "vary": ["attacker.attack=1,2", "defender.health=x"])")), "vary.2");
}

TEST(Api, AMistakeInARulesetSaysItsLine) {
  std::string text = coin_ruleset;
  text.replace(text.find("self.aim"), 8, "self.aym");
  const json problem = first_problem(post("form", json{{"ruleset_text", text}}.dump()), 400);
  EXPECT_EQ(problem.at("file"), "ruleset");
  EXPECT_EQ(problem.at("line"), 5);
}

TEST(Api, RefusesAMalformedBody) {
  for (const std::string& body : std::vector<std::string>{
           "", "{", "[]", "7", "{}", "\xff\xfe", R"({"scenario": []})", duel_with(R"(, "log": {})"),
           duel_with(R"(, "set": [[]])"), duel_with(R"(, "scenario": 1)")}) {
    EXPECT_EQ(post("run", body).status, 400) << body;
  }
  EXPECT_THAT(refusal(post("run", duel_with(R"(, "explian": true)")), 400),
              HasSubstr("did you mean 'explain'?"));
  EXPECT_THAT(post("run", std::string(10'000, '[')).status, testing::AnyOf(400, 422));
  EXPECT_EQ(post("nothing", "{}").status, 404);
}

TEST(Api, RefusesWhatARouteCannotDo) {
  EXPECT_THAT(refusal(post("matrix", duel_with()), 400), HasSubstr("no roster"));
  EXPECT_THAT(refusal(post("sweep", duel_with()), 400), HasSubstr("'vary' or 'weights'"));
  EXPECT_THAT(refusal(post("compare", "{}"), 400), HasSubstr("one scenario or more"));
  EXPECT_THAT(refusal(post("form", "{}"), 400), HasSubstr("'ruleset'"));
}

TEST(Api, ARequestCanNameNoFile) {
  const shell::Shell shell;
  shell.write("coin.yaml", coin_ruleset);
  shell.write("units.csv", three_units);
  const std::string ruleset = shell.folder() / "coin.yaml";
  const std::string roster = shell.folder() / "units.csv";
  const json units{
      {"ruleset", "theresmore"}, {"attacker", {{"unit", "ant"}}}, {"defender", {{"unit", "cat"}}}};
  json with_roster = units;
  with_roster["roster"] = roster;
  const std::vector<std::pair<std::string, json>> requests{
      {"form", {{"ruleset", ruleset}}},
      {"form", {{"ruleset", {{"name", "x"}, {"extends", ruleset}}}}},
      {"form", {{"ruleset_text", "name: x\nextends: " + ruleset}}},
      {"mechanics", {{"rulesets", {ruleset}}}},
      {"run", {{"scenario", {{"ruleset", ruleset}}}}},
      {"run", {{"scenario", ruleset}}},
      {"run", {{"scenario", with_roster}}},
      {"run", {{"scenario", units}, {"roster", roster}}},
      {"run", {{"scenario", units}, {"ruleset", ruleset}}},
      {"matrix", {{"ruleset", "theresmore"}, {"against", roster}}},
      {"matrix", {{"ruleset", "theresmore"}, {"inputs", roster}}},
      {"compare", {{"scenarios", {ruleset, ruleset}}}},
      {"describe", {{"ruleset", ruleset}}},
      {"new", {{"name", ruleset}}},
      {"run", {{"scenario", units}, {"set", "roster=" + roster}}},
      {"run", {{"scenario", units}, {"roster_name", "x.yaml"}, {"roster_text", "file: " + roster}}},
  };
  const auto replies = [&] {
    std::vector<std::string> bodies;
    for (const auto& [route, body] : requests) {
      const Reply reply = post(route, body.dump());
      EXPECT_EQ(reply.status, 400) << body;
      bodies.push_back(reply.body);
    }
    return bodies;
  };
  const std::vector<std::string> with_files = replies();
  std::filesystem::remove(ruleset);
  std::filesystem::remove(roster);
  EXPECT_EQ(replies(), with_files) << "a reply must not tell whether a file exists";
}

TEST(Api, ARequestMayNameOnlyTheFilesThatItBrings) {
  const shell::Shell shell;
  shell.write("secret.csv", three_units);
  const std::string secret = shell.folder() / "secret.csv";
  // "name,armies", a line break, and "A,1".
  json body{
      {"scenario", "{ruleset: risk, roster: data/map.yaml, attacker: a, defender: a}"},
      {"files", {{"map.yaml", "file: units.csv"}, {"units.csv", {{"base64", "bmFtZSxhcm1pZXMKQSwx"}}}}}};
  EXPECT_NEAR(answered(post("run", body.dump())).at("metrics").at("attacker_win"), 15.0 / 36, 1e-12);

  body["files"]["map.yaml"] = "file: " + secret;
  EXPECT_THAT(refusal(post("run", body.dump()), 400), HasSubstr("'secret.csv' is needed too"));
  EXPECT_EQ(post("open", json{{"file", secret}}.dump()).status, 400);
  EXPECT_EQ(post("open", json{{"file", secret}, {"files", body["files"]}}.dump()).status, 400);
}

TEST(Api, OpensAFileFromItsBytes) {
  const auto open = [](const std::string& digits) {
    return post("open", json{{"file", "a.csv"}, {"files", {{"a.csv", {{"base64", digits}}}}}}.dump());
  };
  for (const auto& [digits, text] : {std::pair{"YQ==", "a"}, {"YWI=", "ab"}, {"YWJj", "abc"}, {"", ""}})
    EXPECT_EQ(answered(open(digits)).at("text"), text);
  for (const char* digits : {"YQ", "Y!==", "===="})
    EXPECT_THAT(refusal(open(digits), 400), HasSubstr("base64"));
  // One byte, which is an e with an acute accent in Latin-1.
  EXPECT_EQ(first_problem(open("6Q=="), 400).at("path"), "encoding");
}

TEST(Api, ADrawnAnswerHoldsItsDownloads) {
  for (const auto& [route, more] : {std::pair<std::string, std::string>{"run", ""},
                                    {"sweep", R"(, "vary": "attacker.attack=10..30:10")"}}) {
    const json reply = answered(post(route, duel_with(more + R"(, "drawn": true)")));
    EXPECT_EQ(reply.at("downloads").at("csv"), post(route, duel_with(more + R"(, "format": "csv")")).body);
    EXPECT_TRUE(reply.at("drawn").contains("words"));
  }
}

TEST(Api, TellsHowFarARequestWithATicketHasCome) {
  const Api api{usual_library()};
  const auto share = [&] { return answered(api.answer("progress", "{ticket: mine}")).at("share"); };
  json body = json::parse(duel_with(R"(, "vary": "attacker.attack=1..100000")"));
  body["ticket"] = "mine";
  // The work is called off only once another request has seen some of it done.
  EXPECT_EQ(api.answer("sweep", body.dump(), {.has_left = [&] { return share() > 0; }}).status, 422);
  EXPECT_TRUE(share().is_null());
}

TEST(Api, RefusesPastEachLimitAndNamesIt) {
  const ApiOptions tight{.limits = {.trials = 30'000, .rows = 8, .compared = 2}};
  EXPECT_THAT(refusal(post("run", duel_with(R"(, "set": "simulation.trials=30001")"), tight), 422),
              HasSubstr("30000"));
  EXPECT_EQ(post("sweep", duel_with(R"(, "vary": "attacker.attack=1..8")"), tight).status, 200);
  EXPECT_THAT(refusal(post("sweep", duel_with(R"(, "vary": "attacker.attack=1..9")"), tight), 422),
              HasSubstr("8"));
  EXPECT_THAT(
      refusal(post("matrix", duel_with(R"(, "roster_text": )" + json(three_units).dump()), tight), 422),
      HasSubstr("8"));
  EXPECT_THAT(refusal(post("mechanics", R"({"rulesets": ["risk", "risk", "risk"]})", tight), 422),
              HasSubstr("2 rulesets"));
}

TEST(Api, StopsWorkAtItsDeadline) {
  const ApiOptions brief{.work_time = std::chrono::milliseconds{50}};
  EXPECT_THAT(refusal(post("run", endless_request, brief), 422), HasSubstr("0.05 seconds"));
}

TEST(Api, StopsWorkThatNoOneWaitsFor) {
  const Api patient{usual_library(), {.work_time = std::chrono::hours{1}}};
  EXPECT_EQ(patient.answer("run", endless_request, {.has_left = [] { return true; }}).status, 422);
}

// Each line of the file is a promise. Lines may be added, but never edited.
TEST(Api, KeepsItsFrozenRoutes) {
  std::ifstream file{"tests/server/frozen_routes.jsonl"};
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    const json sample = json::parse(line);
    const Reply reply = Api{usual_library()}.answer(
        sample.at("path").get<std::string>().substr(std::string_view{"/api/"}.size()),
        sample.at("body").dump());
    EXPECT_EQ(reply.status, sample.at("status")) << line << reply.body;
    const json flat = json::parse(reply.body).flatten();
    for (const auto& [pointer, value] : sample.at("expect").items()) {
      EXPECT_EQ(flat.value(pointer, json("missing")), value) << sample.at("path") << pointer;
    }
  }
  EXPECT_GE(count, 11);
}

TEST(Catalogue, ListsAGameOfSeveralFilesWithoutReadingThem) {
  const std::string text =
      "title: Big game\nsummary: Many tables\nexample: {attacker: 'elf, orc', defender: imp}\ninclude: "
      "a.yaml";
  Registry registry;
  registry.add(
      "big", [](const Registry&) -> Ruleset { throw std::logic_error("built"); },
      [&] { return cover_of_ruleset(text); });
  const auto listing = catalogue_of(Library{registry})["rulesets"][0];
  EXPECT_EQ(listing["title"], "Big game");
  EXPECT_EQ(listing["example"]["defender"], "imp");
  EXPECT_EQ(listing["opens_on_battle"], true);
  EXPECT_EQ(list_rulesets(registry).rows.at(0).at(1), Cell{"Many tables"});
}

TEST(Assignments, TakeListsAndRecords) {
  const Option set{.name = "set", .takes = Takes::assignment, .repeats = true};
  const std::vector<Node> changes =
      values_of(set, parse_yaml("{a: [x, {b: 1}, [y, z]], c: {d: 'e, f'}}", "f"), {});
  EXPECT_EQ(changes.at(0).text, "a=x,{b: 1},[y, z]");
  EXPECT_EQ(changes.at(1).text, "c={d: \"e, f\"}");
}

}  // namespace
}  // namespace battlecalc::commands
