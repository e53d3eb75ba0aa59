#include "apps/server/workers.hpp"

#include <boost/asio/post.hpp>
#include <chrono>
#include <exception>
#include <utility>

namespace battlecalc::server {
namespace {

commands::Reply reply_of(const Workers::Job& job, const Workers::ShouldStop& should_stop) {
  try {
    return job.work(should_stop);
  } catch (const std::exception&) {
    return commands::error_reply(500, "battlecalc failed on this request, through no fault of the request");
  }
}

}  // namespace

Workers::Workers(const TransferLimits& limits)
    : limits_(limits), usual_(limits.workers), quick_(limits.quick_workers) {}

Workers::~Workers() { stopping_ = true; }

bool Workers::take(Job job) {
  if (taken_ >= limits_.taken_on) return false;
  ++taken_;
  if (in_turn_ < limits_.workers)
    do_in_turn(std::move(job));
  else
    try_quickly(std::move(job));
  return true;
}

void Workers::do_in_turn(Job job) {
  ++in_turn_;
  boost::asio::post(usual_, [this, job = std::move(job)] {
    commands::Reply reply = reply_of(job, [this] { return stopping_.load(); });
    --in_turn_;
    finish(job, std::move(reply));
  });
}

void Workers::try_quickly(Job job) {
  boost::asio::post(quick_, [this, job = std::move(job)] {
    const auto deadline = std::chrono::steady_clock::now() + limits_.quick_time;
    std::atomic<bool> gave_way = false;
    commands::Reply reply = reply_of(job, [&] {
      if (stopping_ || std::chrono::steady_clock::now() >= deadline) gave_way = true;
      return gave_way.load();
    });
    if (gave_way)
      do_in_turn(job);
    else
      finish(job, std::move(reply));
  });
}

void Workers::finish(const Job& job, commands::Reply reply) {
  --taken_;
  job.deliver(std::move(reply));
}

}  // namespace battlecalc::server
