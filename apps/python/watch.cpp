#include "apps/python/watch.hpp"

#include <csignal>

#include "apps/python/objects.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc::python {
namespace {

/// Taking the lock can mean waiting for another thread, so it is done seldom.
constexpr std::chrono::milliseconds between_looks{50};

std::atomic<unsigned> ctrl_c_presses = 0;
struct sigaction pythons_action{};

extern "C" void on_ctrl_c(int signal) {
  // Python's own handler comes first, so that it has the signal by the time that the work stops.
  pythons_action.sa_handler(signal);
  ++ctrl_c_presses;
}

/// Python runs its handlers only on its main thread, which may be asleep while others do the work.
/// While any of these lives they hear of Ctrl-C for themselves. The interpreter's lock guards them.
class CtrlCListener {
 public:
  CtrlCListener() {
    ++listeners_;
    struct sigaction action = current();
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || action.sa_handler == on_ctrl_c ||
        (action.sa_flags & SA_SIGINFO) != 0)
      return;
    pythons_action = action;
    action.sa_handler = on_ctrl_c;
    sigaction(SIGINT, &action, nullptr);
  }
  CtrlCListener(const CtrlCListener&) = delete;
  CtrlCListener& operator=(const CtrlCListener&) = delete;
  ~CtrlCListener() {
    if (--listeners_ == 0 && current().sa_handler == on_ctrl_c) sigaction(SIGINT, &pythons_action, nullptr);
  }

 private:
  static struct sigaction current() {
    struct sigaction action{};
    sigaction(SIGINT, nullptr, &action);
    return action;
  }

  static inline int listeners_ = 0;
};

/// While it lives, this thread has let go of the interpreter's lock.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  // As Python exits it ends any daemon thread that asks for the lock, by unwinding its stack.
  ~Unlocked() noexcept(false) { PyEval_RestoreThread(state_); }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

bool on_main_thread() {
  const auto thread = [](const char* which) {
    return owned(PyObject_CallNoArgs(attribute("threading", which).get()));
  };
  return thread("main_thread") == thread("current_thread");
}

/// A program with a handler of its own may want its other threads to finish.
bool ctrl_c_interrupts() {
  return owned(PyObject_CallFunction(attribute("signal", "getsignal").get(), "i", SIGINT)) ==
         attribute("signal", "default_int_handler");
}

}  // namespace

void SignalWatch::run(const std::function<void()>& work) {
  const bool is_main = on_main_thread();
  main_thread_ = is_main ? std::this_thread::get_id() : std::thread::id{};
  presses_before_ = is_main || ctrl_c_interrupts() ? std::optional(ctrl_c_presses.load()) : std::nullopt;
  next_look_ = Clock::now() + between_looks;
  raised_ = false;
  try {
    const CtrlCListener listener;
    const Unlocked unlocked;
    work();
  } catch (const Interrupted&) {
    if (!raised_ && PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
    raised_ = true;
  } catch (const std::exception&) {
    if (!raised_) throw;
  }
  if (raised_) throw Raised{};
}

bool SignalWatch::should_stop() {
  if (!raised_ && std::this_thread::get_id() == main_thread_ && Clock::now() >= next_look_) {
    const PyGILState_STATE before = PyGILState_Ensure();
    raised_ = PyErr_CheckSignals() != 0;
    PyGILState_Release(before);
    next_look_ = Clock::now() + between_looks;
  }
  return raised_ || stopped_ || (presses_before_ && presses_before_ != ctrl_c_presses.load());
}

}  // namespace battlecalc::python
