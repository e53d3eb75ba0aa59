#include <ctime>

#include "tests/server/served.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::server {
namespace {

using namespace std::chrono_literals;
using namespace commands;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(HttpServer, ServesThePageAndTheApi) {
  const Served served;
  EXPECT_THAT(served.send(http_get("/")), AllOf(has_status(200), HasSubstr("<title>battlecalc</title>")));
  EXPECT_THAT(served.send(http_post(duel_with())), is_the_duel());
  EXPECT_THAT(served.send(in_chunks(duel_with(), 1)), is_the_duel());
}

TEST(HttpServer, TakesABodyOfAnyStatedTypeAndRepliesWholeAndPlain) {
  const Served served;
  for (const char* header :
       {"Content-Type: application/x-www-form-urlencoded", "Content-Type: multipart/form-data; boundary=x",
        "Range: bytes=0-1,0-1", "Accept-Encoding: br, gzip"}) {
    EXPECT_THAT(served.send(http_post(duel_with() + std::string(9000, ' '), header + std::string{"\r\n"})),
                is_the_duel())
        << header;
  }
}

TEST(HttpServer, RefusesOtherAddressesAndMethods) {
  const Served served;
  EXPECT_THAT(served.send(http_get("/../CMakeLists.txt")), is_refusal(404, "nothing at this address"));
  EXPECT_THAT(served.send(http_get("/api/run")),
              AllOf(is_refusal(405, "only POST"), HasSubstr("Allow: POST\r\n")));
  EXPECT_THAT(served.send("PUT / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
              AllOf(is_refusal(405, "only GET"), HasSubstr("Allow: GET, HEAD\r\n")));
  EXPECT_THAT(served.send("hello\r\n\r\n"), is_refusal(400, "well-formed"));
}

TEST(HttpServer, HeadGivesTheLengthAndNoBody) {
  const Served served;
  const std::string page = served.send(http_get("/"));
  const std::size_t length = page.size() - page.find("\r\n\r\n") - 4;
  EXPECT_THAT(served.send("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
              AllOf(has_status(200), HasSubstr(fmt::format("Content-Length: {}\r\n", length)),
                    testing::EndsWith("\r\n\r\n"), Not(HasSubstr("<title>"))));
}

TEST(HttpServer, TakesAnAbsoluteTargetWhoseHostCountsInPlaceOfTheHeader) {
  const Served served;
  for (const char* target : {"http://localhost", "HTTP://localhost:1/", "http://localhost?a=/b"})
    EXPECT_THAT(served.send(http_get(target)), HasSubstr("<title>battlecalc</title>")) << target;
  EXPECT_THAT(served.send(http_get("http://localhost/api/run")), is_refusal(405, "only POST"));
  EXPECT_THAT(served.send(http_get("http://localhost/", "Host: other.example\r\n")), has_status(200));
  EXPECT_THAT(served.send(http_get("http://other.example/")), is_refusal(403, "other.example"));
  EXPECT_THAT(served.send(http_get("http://localhost/", "")), is_refusal(400, "Host"));
}

TEST(HttpServer, DatesEveryReply) {
  const Served served;
  for (const char* path : {"/", "/absent"}) {
    const std::time_t before = std::time(nullptr);
    const std::string reply = served.send(http_get(path));
    ASSERT_THAT(reply, testing::ContainsRegex("\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} "));
    std::tm date{};
    ASSERT_NE(strptime(&reply[reply.find("Date: ")], "Date: %a, %d %b %Y %T GMT\r\n", &date), nullptr);
    EXPECT_THAT(timegm(&date), AllOf(testing::Ge(before), testing::Le(std::time(nullptr))));
  }
}

TEST(HttpServer, SaysContinueOnlyToHttp11) {
  const Served served;
  const std::string headers =
      fmt::format("Expect: 100-Continue\r\nContent-Length: {}\r\n", duel_with().size());
  const Client waiting{served.port(), post_head(headers)};
  EXPECT_EQ(waiting.read(), "HTTP/1.1 100 Continue\r\n\r\n");
  waiting.write(duel_with());
  EXPECT_THAT(waiting.reply(), is_the_duel());
  EXPECT_THAT(served.send("POST /api/run HTTP/1.0\r\nHost: localhost\r\n" + headers + "\r\n" + duel_with()),
              is_the_duel());
}

TEST(HttpServer, RefusesStrangers) {
  const Served served;
  EXPECT_THAT(served.send(http_get("/", "Host: other.example\r\n")), is_refusal(403, "--allow-host"));
  EXPECT_THAT(served.send(http_get("/", "Host: \xff\xfe\r\n")), is_refusal(403, "--allow-host"));
  EXPECT_THAT(served.send(http_get("/", "")), is_refusal(400, "Host"));
  EXPECT_THAT(served.send(http_post(duel_with(), "Origin: http://other.example\r\n")),
              is_refusal(403, "other.example"));
  EXPECT_THAT(served.send(http_post(duel_with(), "Origin: http://localhost:1\r\n")), is_the_duel());
}

TEST(HttpServer, NeverTakesARefusedBodyForANewRequest) {
  const Served served;
  EXPECT_THAT(served.send(http_post(http_post(duel_with()), "Origin: null\r\n")),
              AllOf(has_status(403), Not(HasSubstr("200 OK"))));
}

TEST(HttpServer, RefusesALargeRequestHoweverItIsSent) {
  const Served served{{.body_bytes = 10'000}};
  const std::string just_fits = duel_with() + std::string(10'000 - duel_with().size(), ' ');
  EXPECT_THAT(served.send(http_post(just_fits)), is_the_duel());
  EXPECT_THAT(served.send(http_post(just_fits + " ")), is_refusal(413, "10000 bytes"));
  EXPECT_THAT(served.send(http_post(std::string(5'000'000, ' '))), is_refusal(413, "10000 bytes"));
  EXPECT_THAT(served.send(in_chunks(std::string(1000, ' '), 11)), is_refusal(413, "10000 bytes"));
  EXPECT_THAT(served.send(http_post("x", "Content-Encoding: gzip\r\n")), is_refusal(415, "compressed"));
  EXPECT_THAT(served.send(post_head("")), is_refusal(411, "Content-Length"));
  std::string headers = "Host: localhost\r\n";
  while (headers.size() < 100'000) headers += "Padding: padding\r\n";
  EXPECT_THAT(served.send(http_get("/", headers)), is_refusal(431, "too long"));
}

TEST(HttpServer, TakesOneHeaderAsLongAsAllMayBe) {
  const Served served;
  for (const std::size_t size : {9'000U, 64'000U}) {
    EXPECT_THAT(served.send(http_post(duel_with(), "Cookie: " + std::string(size, 'x') + "\r\n")),
                is_the_duel());
  }
  EXPECT_THAT(served.send(http_post(duel_with(), "Cookie: " + std::string(66'000, 'x') + "\r\n")),
              is_refusal(431, "65536 bytes"));
}

TEST(HttpServer, AnswersAClientThatHasClosedItsSendingHalf) {
  const Served served;
  Client client{served.port(), http_post(duel_with(R"(, "method": "simulate", "trials": 1e6)"))};
  client.stop_sending();
  EXPECT_THAT(client.reply(), is_the_duel());
}

TEST(HttpServer, GivesUpOnARequestThatNeverEnds) {
  const Served served{{.time = 200ms}};
  EXPECT_THAT(served.send(post_head("Content-Length: 10\r\n") + "{"), is_refusal(408, "too long"));
}

TEST(Guard, AnswersOnlyToItsOwnNames) {
  const auto lets_in = [](const Address& address, const std::string& host) {
    return !refuse_stranger(address, host, std::nullopt);
  };
  for (const char* host : {"localhost", "LOCALHOST:80", "127.0.0.1:8420", "[::1]:8420"})
    EXPECT_TRUE(lets_in({}, host)) << host;
  for (const char* host :
       {"localhost.other.example", "127.0.0.1.other.example", "localhost:80@other.example", "192.0.2.1"}) {
    EXPECT_FALSE(lets_in({}, host)) << host;
  }
  const Address shared{.host = "0.0.0.0", .names = {"desk.example"}};
  EXPECT_TRUE(lets_in(shared, "192.0.2.1:8420"));
  EXPECT_TRUE(lets_in(shared, "desk.example:8420"));
  EXPECT_FALSE(lets_in(shared, "other.example:8420"));
  EXPECT_TRUE(refuse_stranger({}, "localhost:8420", "http://localhost:3000"))
      << "another port is another site";
}

TEST(Guard, LetsInThePagesOfAnAllowedNameWhateverAProxyPutsInHost) {
  const Address proxied{.names = {"calc.example", "strict.example:8443"}};
  for (const char* host : {"127.0.0.1:8420", "calc.example"}) {
    for (const char* page :
         {"https://calc.example", "http://CALC.example:8080", "https://strict.example:8443"})
      EXPECT_FALSE(refuse_stranger(proxied, host, page)) << page;
    for (const char* page :
         {"https://calc.example.other.example", "https://calc.example@other.example", "null",
          "https://strict.example", "ftp://calc.example", "http://localhost:3000"}) {
      EXPECT_TRUE(refuse_stranger(proxied, host, page)) << page;
    }
  }
}

TEST(Serve, FailsClearlyWhenThePortIsTaken) {
  const Served served;
  const shell::Ran ran = shell::Shell{}.run(fmt::format("battlecalc serve --port {}", served.port()));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, HasSubstr(fmt::format("port {} is already in use", served.port())));
  EXPECT_EQ(ran.out, "");
}

TEST(Serve, RefusesABadFileBeforeItListens) {
  const shell::Shell shell;
  shell.write("duel.yaml", fixed_duel);
  shell.write("coin.yaml", coin_ruleset);
  shell.write("units.csv", "name,health,aim\nTosser,many,50%\n");
  const auto complaint = [&](const std::string& files) {
    const shell::Ran ran = shell.run("battlecalc serve --port 0 " + files);
    EXPECT_EQ(ran.status, 2) << ran;
    return ran.err;
  };
  EXPECT_THAT(complaint("duel.yaml"), HasSubstr("this is a scenario"));
  EXPECT_THAT(complaint("missing.yaml"), HasSubstr("missing.yaml"));
  EXPECT_THAT(complaint("coin.yaml units.csv"), HasSubstr("units.csv:2"));
}

}  // namespace
}  // namespace battlecalc::server
