#pragma once

#include <atomic>
#include <boost/asio/thread_pool.hpp>
#include <cstddef>
#include <functional>

#include "apps/server/limits.hpp"

namespace battlecalc::server {

/// The threads that work out replies. They are few, because that is what bounds the server's memory. So that
/// long requests hold up no short one, a request that finds them all busy is first given a moment on a spare
/// thread.
class Workers {
 public:
  using ShouldStop = std::function<bool()>;

  struct Job {
    std::function<commands::Reply(const ShouldStop&)> work;  ///< It may be stopped, and begun again later.
    std::function<void(commands::Reply)> deliver;            ///< Called on a worker's thread.
  };

  explicit Workers(const TransferLimits& limits);
  /// Stops all work.
  ~Workers();

  /// False if it has taken on too many already.
  bool take(Job job);

 private:
  void do_in_turn(Job job);
  void try_quickly(Job job);
  void finish(const Job& job, commands::Reply reply);

  const TransferLimits& limits_;
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> in_turn_ = 0;  ///< Those of them that `usual_` has.
  std::atomic<bool> stopping_ = false;
  boost::asio::thread_pool usual_;
  boost::asio::thread_pool quick_;  ///< It ends first, as it hands jobs to the other.
};

}  // namespace battlecalc::server
