// The JSON API as a WebAssembly module. apps/web/src/site/module.ts gives its interface.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <new>
#include <string>
#include <vector>

#include "apps/server/limits.hpp"
#include "apps/site/shared_rows.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/commands/api/api.hpp"
#include "rulesets/builtin.hpp"

/// A report's frame is a twentieth of the module, and is seldom needed. The site has it as a file of its own.
battlecalc::commands::HtmlMaker battlecalc::html_maker() { return {}; }

namespace battlecalc::site {
namespace {

using emscripten::val;

commands::ApiOptions options_of(bool as_command_line) {
  if (as_command_line) return {.reads_files = true};
  // The server's limits, so that a link gives the same answer in both. A user who tires of waiting cancels.
  commands::ApiOptions options = server::served_options();
  options.work_time.reset();
  return options;
}

val with(const char* key, const val& value) {
  val object = val::object();
  object.set(key, value);
  return object;
}

val outcome_of(const commands::Reply& reply) {
  val outcome = with("status", val{reply.status});
  outcome.set("body", reply.body);
  return outcome;
}

class Engine {
 public:
  explicit Engine(bool as_command_line)
      : api_(commands::Library{builtin_rulesets()}, options_of(as_command_line)) {}

  val answer(const val& job, const val& on_progress) const {
    double share = 0;
    bool silent = false;
    commands::Sender sender{.on_progress = [&](double done) {
      share = done;
      if (!silent) on_progress(done);
    }};
    try {
      if (!job["figures"].isUndefined()) {
        sender.run_rows = rows_from(emscripten::vecFromJSArray<std::string>(job["figures"]));
      } else if (!job["shard"].isUndefined()) {
        sender.run_rows = rows_of_shard(read_shard(job["shard"].as<std::string>()), sender.on_progress);
      } else if (!job["patienceMs"].isUndefined()) {
        sender.run_rows =
            rows_within(std::chrono::milliseconds{job["patienceMs"].as<int>()}, [&] { silent = true; });
      }
      return outcome_of(api_.answer(job["route"].as<std::string>(), job["body"].as<std::string>(), sender));
    } catch (const SlowRows& slow) {
      val outcome = with("rows", val{static_cast<double>(slow.count)});
      outcome.set("share", share);
      return outcome;
    } catch (const ShardDone& done) {
      const auto view = emscripten::typed_memory_view(done.figures.size(), done.figures.data());
      return with("figures", val::global("Uint8Array").new_(view));
    } catch (const std::bad_alloc&) {
      return outcome_of(commands::error_reply(
          422, "this needs more memory than the browser gives; ask for less, or use the command line"));
    } catch (const std::exception& error) {
      return outcome_of(commands::error_reply(500, error.what()));
    }
  }

 private:
  commands::Api api_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(battlecalc) {
  emscripten::class_<Engine>("Engine").constructor<bool>().function("answer", &Engine::answer);
}

}  // namespace battlecalc::site
