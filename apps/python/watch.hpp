#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <thread>

namespace battlecalc::python {

/// Runs work without the interpreter's lock, and tells it when Python wants it to stop.
class SignalWatch {
 public:
  /// Call it with the lock. Throws Raised for what a signal's handler raised, such as KeyboardInterrupt.
  void run(const std::function<void()>& work);

  /// For the work to ask often, from any thread.
  bool should_stop();

  /// Stops this work and any later, from any thread.
  void stop() { stopped_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  std::thread::id main_thread_;  ///< No thread's, unless the work was started on Python's main one.
  std::optional<unsigned> presses_before_;  ///< Of Ctrl-C, if that stops the work.
  Clock::time_point next_look_;
  std::atomic<bool> raised_ = false;
  std::atomic<bool> stopped_ = false;
};

}  // namespace battlecalc::python
