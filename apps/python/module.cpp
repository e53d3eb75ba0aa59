// battlecalc._core: the layer of commands, as Python sees it. _core.pyi has its types.
#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "apps/cli/command_line.hpp"
#include "apps/python/objects.hpp"
#include "apps/python/watch.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/document/file_record.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc::python {
namespace {

using commands::Command;

constexpr commands::FrontEnd front_end{.reads_files = true, .typed = false};

const Registry& registry() {
  static const Registry games = builtin_rulesets();
  return games;
}

/// The interpreter's lock guards the map.
const Command& command_named(const std::string& name) {
  static std::map<std::string, Command> offered;
  if (const auto known = offered.find(name); known != offered.end()) return known->second;
  const auto declared = std::ranges::find(commands::all_commands(), name, &Command::name);
  if (declared == commands::all_commands().end()) throw BadInput("there is no command " + name);
  return offered[name] = as_offered(*declared, front_end, registry());
}

/// Of a `str` or `bytes`.
std::string bytes_of(PyObject* text) {
  Py_ssize_t size = 0;
  if (char* bytes = nullptr; PyBytes_Check(text) && PyBytes_AsStringAndSize(text, &bytes, &size) == 0)
    return {bytes, bytes + size};
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text, &size)) return {bytes, bytes + size};
  PyErr_Clear();
  throw BadInput(bytes_of(owned(PyObject_ASCII(text)).get()) + " cannot be written as UTF-8");
}

template <std::invocable<PyObject*, PyObject*> Visit>
void for_each_item(PyObject* dict, const Visit& visit) {
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t place = 0; PyDict_Next(dict, &place, &key, &value) != 0;) visit(key, value);
}

/// `value` holds only None, text, lists and dicts.
Node node_of(PyObject* value) {
  Node node;
  if (PyDict_Check(value)) {
    node.kind = Node::Kind::map;
    for_each_item(value, [&](PyObject* key, PyObject* item) {
      node.children.emplace_back(node_of(item)).key = bytes_of(key);
    });
  } else if (PyList_Check(value)) {
    node.kind = Node::Kind::list;
    for (Py_ssize_t place = 0; place < PyList_Size(value); ++place)
      node.children.push_back(node_of(PyList_GetItem(value, place)));
  } else if (value != Py_None) {
    node.kind = Node::Kind::scalar;
    node.text = bytes_of(value);
  }
  return node;
}

/// One use of a command. It keeps the answer, which can then be written in any format, by one thread at a
/// time. Python holds it in a capsule.
struct Call {
  const Command& command;
  FileRecord files{};
  SignalWatch watch{};
  std::vector<std::string> notes{};
  commands::Caller caller{
      .registry = registry(),
      .front_end = front_end,
      .should_stop = [this] { return watch.should_stop(); },
      .listener = [this](commands::Remark, std::string_view text) { notes.emplace_back(text); },
      .html = html_maker()};
  commands::Answer answer{};
};

constexpr const char* capsule_name = "battlecalc.Call";

Call& call_in(PyObject* capsule) {
  auto* call = static_cast<Call*>(PyCapsule_GetPointer(capsule, capsule_name));
  if (!call) throw Raised{};
  return *call;
}

Object start_call(PyObject* arguments) {
  const char* name = nullptr;
  PyObject* options = nullptr;
  PyObject* files = nullptr;
  if (PyArg_ParseTuple(arguments, "sOO", &name, &options, &files) == 0) throw Raised{};
  std::unique_ptr<Call> call(new Call{command_named(name)});
  const bool replays = PyDict_Check(files);
  if (replays)
    for_each_item(files, [&](PyObject* question, PyObject* answer) {
      call->files[bytes_of(question)] = bytes_of(answer);
    });
  const commands::Request request{call->command, node_of(options), call->caller};
  call->watch.run([&] {
    const FileRecorder recorder{call->files, replays ? FileRecorder::replay : FileRecorder::record};
    call->answer = request.answer();
  });
  return owned(
      PyCapsule_New(call.release(), capsule_name, [](PyObject* capsule) { delete &call_in(capsule); }));
}

Object write_call(PyObject* arguments) {
  PyObject* capsule = nullptr;
  const char* format = nullptr;
  if (PyArg_ParseTuple(arguments, "Os", &capsule, &format) == 0) throw Raised{};
  Call& call = call_in(capsule);
  std::ostringstream out;
  call.watch.run(
      [&] { write_answer(call.answer, call.command, find_format(call.command, format), call.caller, out); });
  return as_text(std::move(out).str());
}

Object stop_call(PyObject* capsule) {
  call_in(capsule).watch.stop();
  return none();
}

Object metrics_of(PyObject* capsule) {
  const commands::Answer& answer = call_in(capsule).answer;
  if (!answer.result) return none();
  Object values = owned(PyDict_New());
  for (const Metric& metric : answer.result->metrics)
    set_item(values, as_text(metric.name), metric.value ? owned(PyFloat_FromDouble(*metric.value)) : none());
  return values;
}

Object files_of(PyObject* capsule) {
  Object files = owned(PyDict_New());
  for (const auto& [question, answer] : call_in(capsule).files)
    set_item(files, as_bytes(question), as_bytes(answer));
  return files;
}

Object take_notes(PyObject* capsule) { return as_list(std::exchange(call_in(capsule).notes, {}), as_text); }

Object describe_option(const commands::Option& option) {
  constexpr std::array kinds{"flag", "text", "path", "whole", "number", "assignment", "document"};
  return owned(Py_BuildValue("{ss ss ss ss si si sO sO}", "name", option.name.c_str(), "takes",
                             kinds.at(static_cast<std::size_t>(option.takes)), "value", option.value.c_str(),
                             "help", help_of(option).c_str(), "repeats", int{option.repeats}, "required",
                             int{option.required}, "choices", as_list(option.choices, as_text).get(),
                             "excludes", as_list(option.excludes, as_text).get()));
}

Object describe_commands(PyObject* /*none*/) {
  std::vector<std::string> names;
  for (const Command& declared : commands::all_commands()) {
    if (front_end.offers(declared.offered)) names.push_back(declared.name);
  }
  return as_list(names, [](const std::string& name) {
    const Command& command = command_named(name);
    const commands::Option& operand = command.operands.option;
    return owned(Py_BuildValue("{ss ss ss sO sO}", "name", name.c_str(), "summary", command.summary.c_str(),
                               "description", command.description.c_str(), "options",
                               as_list(options_of(command), describe_option).get(), "operand",
                               (operand.name.empty() ? none() : describe_option(operand)).get()));
  });
}

Object run_program(PyObject* list) {
  Node words = node_of(list);
  std::vector<char*> argv;
  argv.reserve(words.children.size());
  for (Node& word : words.children) argv.push_back(word.text.data());
  return owned(PyLong_FromLong(run_command_line(static_cast<int>(argv.size()), argv.data(), registry())));
}

void raise_input_error(const BadInput& error) {
  const Object problems = as_list(error.problems(), [](const Problem& problem) {
    const Location& where = problem.where;
    return owned(PyObject_CallFunction(attribute("battlecalc._errors", "Problem").get(), "OOOiiO",
                                       as_text(problem.message).get(), as_text(problem.path).get(),
                                       as_text(where.file).get(), where.line, where.column,
                                       as_text(problem.excerpt).get()));
  });
  PyErr_SetObject(attribute("battlecalc._errors", "InputError").get(), problems.get());
}

/// A function as Python calls it, with null for any exception.
template <Object (*function)(PyObject*)>
PyObject* exposed(PyObject* /*module*/, PyObject* argument) {
  try {
    try {
      return function(argument).release();
    } catch (const BadInput& error) {
      raise_input_error(error);
    }
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

}  // namespace
}  // namespace battlecalc::python

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): Python looks for this name.
PyMODINIT_FUNC PyInit__core() {
  using namespace battlecalc::python;
  static auto functions = std::to_array<PyMethodDef>({
      {"commands", exposed<describe_commands>, METH_NOARGS, nullptr},
      {"main", exposed<run_program>, METH_O, nullptr},
      {"start", exposed<start_call>, METH_VARARGS, nullptr},
      {"write", exposed<write_call>, METH_VARARGS, nullptr},
      {"stop", exposed<stop_call>, METH_O, nullptr},
      {"metrics", exposed<metrics_of>, METH_O, nullptr},
      {"files", exposed<files_of>, METH_O, nullptr},
      {"take_notes", exposed<take_notes>, METH_O, nullptr},
      {},
  });
  static PyModuleDef definition{
      PyModuleDef_HEAD_INIT, "_core", nullptr, -1, functions.data(), nullptr, nullptr, nullptr, nullptr};
  Object module(PyModule_Create(&definition));
  return module && PyModule_AddStringConstant(module.get(), "version", BATTLECALC_VERSION) == 0
             ? module.release()
             : nullptr;
}
