// Many clients at once. No time limit is ever reached here, so a request that had to wait would never be
// answered.
#include <list>

#include "tests/server/served.hpp"

namespace battlecalc::server {
namespace {

using namespace std::chrono_literals;
using commands::duel_with;

std::string endless_post() {
  return http_post(duel_with(R"(, "set": "rules.variance=50%", "method": "simulate", "trials": 1e11)"));
}

/// Connections are served in order, so those made before this have been read by the time that it returns.
void catch_up(const Served& served) { EXPECT_THAT(served.send(http_get("/")), has_status(200)); }

TEST(Crowds, IdleConnectionsDelayNoRequest) {
  const Served served{{.time = 1h}};
  std::list<Client> idle;
  for (const std::string& sent :
       {std::string{}, std::string{"GET / HT"}, post_head("Content-Length: 10\r\n")}) {
    for (int count = 0; count < 70; ++count) idle.emplace_back(served.port(), sent);
  }
  EXPECT_THAT(served.send(http_post(duel_with())), is_the_duel());
  EXPECT_EQ(std::ranges::count_if(idle, &Client::has_reply), 0);
}

TEST(Crowds, TheLongestIdleMakesRoomForANewcomer) {
  const Served served{{.time = 1h, .slow_clients = 2}};
  const Client first{served.port(), ""};
  const Client second{served.port(), ""};
  EXPECT_THAT(served.send(http_post(duel_with())), is_the_duel());
  EXPECT_THAT(first.reply(), is_refusal(503, "try again"));
  second.write(http_post(duel_with()));
  EXPECT_THAT(second.reply(), is_the_duel());
}

TEST(Crowds, UnfinishedBodiesShareOneAllowanceOfMemory) {
  const Served served{{.time = 1h, .bytes_in_transit = 2'500'000}};
  const Client holds_nothing{served.port(), ""};
  std::list<Client> senders;
  for (int count = 0; count < 4; ++count) {
    senders.emplace_back(served.port(), post_head("Expect: 100-continue\r\nContent-Length: 1000000\r\n"));
    EXPECT_THAT(senders.back().read(), has_status(100));
  }
  holds_nothing.write(http_post(duel_with()));
  EXPECT_THAT(holds_nothing.reply(), is_the_duel());
  std::vector<bool> dropped;
  for (const Client& sender : senders) dropped.push_back(sender.has_reply());
  EXPECT_THAT(dropped, testing::ElementsAre(true, true, false, false));
}

TEST(Crowds, AShortRequestPassesLongOnesThatHoldEveryWorker) {
  const Served served{{.time = 1h, .workers = 1, .quick_workers = 1, .quick_time = 1h}};
  const Client heavy{served.port(), endless_post()};
  catch_up(served);
  EXPECT_THAT(served.send(http_post(duel_with(R"(, "method": "simulate")"))), is_the_duel());
  EXPECT_FALSE(heavy.has_reply());
}

TEST(Crowds, ALongRequestWaitsUntilTheClientAheadOfItHangsUp) {
  const Served served{{.time = 1h, .workers = 1, .quick_time = 0ms}};
  std::optional<Client> heavy{std::in_place, served.port(), endless_post()};
  catch_up(served);
  const Client next{served.port(), http_post(duel_with(R"(, "method": "simulate")"))};
  catch_up(served);
  std::this_thread::sleep_for(200ms);
  EXPECT_FALSE(next.has_reply());
  heavy.reset();
  EXPECT_THAT(next.reply(), is_the_duel());
}

TEST(Crowds, ARequestPastTheEndOfTheLineIsToldToTryAgain) {
  const Served served{{.time = 1h, .taken_on = 2, .workers = 1}};
  const Client first{served.port(), endless_post()};
  const Client second{served.port(), endless_post()};
  catch_up(served);
  EXPECT_THAT(served.send(http_post(duel_with())), is_refusal(503, "try again"));
}

}  // namespace
}  // namespace battlecalc::server
