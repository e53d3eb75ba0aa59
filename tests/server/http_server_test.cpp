#include "apps/server/http_server.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <poll.h>

#include <thread>

#include "apps/server/connection.hpp"
#include "rulesets/builtin.hpp"
#include "tests/commands/fixtures.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::server {
namespace {

using namespace std::chrono_literals;
using namespace commands;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Sends exactly the bytes that it is given, which no HTTP library would.
class Client {
 public:
  Client(int port, const std::string& bytes) : connection_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(connection_.socket(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    connection_.allow_time(60s);
    connection_.write(bytes);
  }

  ~Client() { shutdown(connection_.socket(), SHUT_RDWR); }

  bool has_reply() const {
    pollfd watched{.fd = connection_.socket(), .events = POLLIN};
    return poll(&watched, 1, 0) > 0;
  }

  void stop_sending() const { shutdown(connection_.socket(), SHUT_WR); }

  std::string reply() {
    std::string text;
    for (std::string_view more; !(more = connection_.read()).empty();) text += more;
    return text;
  }

 private:
  Connection connection_;
};

std::string http_get(const std::string& path, const std::string& headers = "Host: localhost\r\n") {
  return fmt::format("GET {} HTTP/1.1\r\n{}\r\n", path, headers);
}

std::string post_head(const std::string& headers) {
  return fmt::format("POST /api/run HTTP/1.1\r\nHost: localhost:1\r\n{}\r\n", headers);
}

std::string http_post(const std::string& body, const std::string& headers = "") {
  return post_head(fmt::format("{}Content-Length: {}\r\n", headers, body.size())) + body;
}

std::string in_chunks(const std::string& chunk, int count) {
  std::string request = post_head("Transfer-Encoding: chunked\r\n");
  for (int sent = 0; sent < count; ++sent) request += fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk);
  return request + "0\r\n\r\n";
}

class Served {
 public:
  explicit Served(const TransferLimits& limits = {}) : http_(api_, {.port = 0}, limits) {}
  ~Served() {
    http_.stop();
    thread_.join();
  }

  int port() const { return http_.port(); }
  std::string send(const std::string& request) const { return Client{port(), request}.reply(); }

 private:
  Api api_{Library{builtin_rulesets()}};
  HttpServer http_;
  std::thread thread_{[this] { http_.run(); }};
};

auto has_status(int status) { return StartsWith(fmt::format("HTTP/1.1 {} ", status)); }
auto is_refusal(int status, const std::string& cause) {
  return AllOf(has_status(status), HasSubstr("application/json"), HasSubstr(cause));
}
auto is_the_duel() { return AllOf(has_status(200), HasSubstr(R"("attacker_health_left": 75)")); }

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
              AllOf(is_refusal(405, "only POST"), HasSubstr("Allow: POST")));
  EXPECT_THAT(served.send("PUT / HTTP/1.1\r\nHost: localhost\r\n\r\n"), is_refusal(405, "only GET"));
  EXPECT_THAT(served.send("hello\r\n\r\n"), is_refusal(400, "well-formed"));
}

TEST(HttpServer, RefusesStrangers) {
  const Served served;
  EXPECT_THAT(served.send(http_get("/", "Host: other.example\r\n")), is_refusal(403, "--allow-host"));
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

TEST(HttpServer, SlowRequestsBlockNoOthersAndEndWithTheirClients) {
  const Served served{{.time = 1h}};  // It ends only once its work has.
  Client stalled{served.port(), post_head("Content-Length: 10\r\n")};
  Client heavy{
      served.port(),
      http_post(duel_with(R"(, "set": "rules.variance=50%", "method": "simulate", "trials": 1e11)"))};
  EXPECT_THAT(served.send(http_post(duel_with(R"(, "set": "simulation.method=simulate")"))), is_the_duel());
  EXPECT_FALSE(stalled.has_reply());
  EXPECT_FALSE(heavy.has_reply());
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
