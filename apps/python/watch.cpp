#include "apps/python/watch.hpp"

#include <pybind11/pybind11.h>

#include <csignal>
#include <optional>

#include "framework/document/errors.hpp"

namespace battlecalc::python {
namespace {

/// Taking the lock can mean waiting for another thread, so it is done seldom.
constexpr std::chrono::milliseconds between_looks{50};

std::atomic<bool> ctrl_c_pressed = false;

extern "C" void on_ctrl_c(int signal) {
  ctrl_c_pressed = true;
  PyErr_SetInterruptEx(signal);
}

/// Python runs its handlers only on its main thread, which may be asleep while others do the work.
/// While this lives they hear of Ctrl-C for themselves.
class CtrlCListener {
 public:
  CtrlCListener() {
    sigaction(SIGINT, nullptr, &before_);
    if (before_.sa_handler == SIG_DFL || before_.sa_handler == SIG_IGN) return;
    struct sigaction ours = before_;
    ours.sa_handler = on_ctrl_c;
    sigaction(SIGINT, &ours, nullptr);
  }
  CtrlCListener(const CtrlCListener&) = delete;
  CtrlCListener& operator=(const CtrlCListener&) = delete;
  ~CtrlCListener() {
    sigaction(SIGINT, &before_, nullptr);
    ctrl_c_pressed = false;
  }

 private:
  struct sigaction before_{};
};

bool on_main_thread() {
  const auto main = pybind11::module_::import("threading").attr("main_thread")();
  return main.attr("ident").cast<unsigned long>() == PyThread_get_thread_ident();
}

}  // namespace

void SignalWatch::run(const std::function<void()>& work) {
  std::optional<CtrlCListener> listener;
  main_thread_ = {};
  if (on_main_thread()) {
    listener.emplace();
    main_thread_ = std::this_thread::get_id();
  }
  next_look_ = Clock::now() + between_looks;
  raised_ = false;
  try {
    const pybind11::gil_scoped_release unlocked;
    work();
  } catch (const Interrupted&) {
    listener.reset();
    if (!raised_ && PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    raised_ = true;
  } catch (...) {
    if (!raised_) throw;
  }
  if (raised_) throw pybind11::error_already_set();
}

bool SignalWatch::should_stop() {
  if (main_thread_ == std::thread::id{}) return false;
  if (!raised_ && std::this_thread::get_id() == main_thread_ && Clock::now() >= next_look_) {
    const pybind11::gil_scoped_acquire locked;
    raised_ = PyErr_CheckSignals() != 0;
    next_look_ = Clock::now() + between_looks;
  }
  return raised_ || ctrl_c_pressed;
}

}  // namespace battlecalc::python
