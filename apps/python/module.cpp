// battlecalc._core: the layer of commands, as Python sees it. _core.pyi has its types.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <sstream>

#include "apps/cli/command_line.hpp"
#include "apps/python/watch.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/document/file_record.hpp"
#include "framework/document/text.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc::python {
namespace {

namespace py = pybind11;
using namespace py::literals;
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
  if (declared == commands::all_commands().end()) throw py::key_error(name);
  return offered[name] = as_offered(*declared, front_end, registry());
}

/// A path may hold bytes that are no UTF-8, and so then may a message.
py::str as_text(std::string_view bytes) { return py::bytes{bytes}.attr("decode")("utf-8", "replace"); }

std::string bytes_of(py::handle text) {
  try {
    return text.cast<std::string>();
  } catch (const py::cast_error&) {
    throw BadInput(py::repr(text).cast<std::string>() + " cannot be written as UTF-8");
  }
}

/// `value` holds only None, text, lists and dicts.
Node node_of(py::handle value) {
  Node node;
  if (py::isinstance<py::dict>(value)) {
    node.kind = Node::Kind::map;
    for (const auto& [key, item] : py::reinterpret_borrow<py::dict>(value))
      node.children.emplace_back(node_of(item)).key = bytes_of(key);
  } else if (py::isinstance<py::list>(value)) {
    node.kind = Node::Kind::list;
    for (const py::handle item : value) node.children.push_back(node_of(item));
  } else if (!value.is_none()) {
    node.kind = Node::Kind::scalar;
    node.text = bytes_of(value);
  }
  return node;
}

/// One use of a command. It keeps the answer, which can then be written in any format, by one thread at a
/// time.
class Call {
 public:
  /// With `files`, it reads those and not the disk.
  Call(const std::string& name, const py::dict& arguments, std::optional<FileRecord> files)
      : command_(command_named(name)), files_(files.value_or(FileRecord{})) {
    const commands::Request request{command_, node_of(arguments), caller_};
    watch_.run([&] {
      const FileRecorder recorder{files_, files ? FileRecorder::replay : FileRecorder::record};
      answer_ = command_.answer(request);
    });
  }

  py::str write(const std::string& format) {
    std::ostringstream out;
    watch_.run([&] { write_answer(answer_, command_, find_format(command_, format), caller_, out); });
    return as_text(std::move(out).str());
  }

  py::object metrics() const {
    if (!answer_.result) return py::none();
    py::dict values;
    for (const Metric& metric : answer_.result->metrics) values[py::str{metric.name}] = metric.value;
    return values;
  }

  py::dict files() const {
    py::dict files;
    for (const auto& [question, answer] : files_) files[py::bytes{question}] = py::bytes{answer};
    return files;
  }

  py::list take_notes() {
    py::list notes;
    for (const std::string& note : std::exchange(notes_, {})) notes.append(as_text(note));
    return notes;
  }

 private:
  const Command& command_;
  FileRecord files_;
  SignalWatch watch_;
  std::vector<std::string> notes_;
  commands::Caller caller_{
      .registry = registry(),
      .front_end = front_end,
      .should_stop = [this] { return watch_.should_stop(); },
      .listener = [this](commands::Remark, std::string_view text) { notes_.emplace_back(text); },
      .html = html_maker()};
  commands::Answer answer_;
};

py::dict describe_option(const commands::Option& option) {
  constexpr std::array kinds{"flag", "text", "path", "whole", "number", "assignment", "document"};
  return py::dict{
      "name"_a = option.name,         "takes"_a = kinds.at(static_cast<std::size_t>(option.takes)),
      "help"_a = help_of(option),     "repeats"_a = option.repeats,
      "required"_a = option.required, "choices"_a = option.choices,
      "excludes"_a = option.excludes};
}

py::list describe_commands() {
  py::list described;
  for (const Command& declared : commands::all_commands()) {
    if (!front_end.offers(declared.offered)) continue;
    const Command& command = command_named(declared.name);
    py::list options;
    for (const commands::Option& option : options_of(command)) options.append(describe_option(option));
    const commands::Option& operand = command.operands.option;
    described.append(
        py::dict{"name"_a = command.name, "summary"_a = command.summary,
                 "description"_a = command.description, "options"_a = options,
                 "operand"_a = operand.name.empty() ? py::object{py::none()} : describe_option(operand)});
  }
  return described;
}

int run_program(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  return run_command_line(static_cast<int>(argv.size()), argv.data(), registry());
}

void raise_input_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const BadInput& error) {
    const py::module_ errors = py::module_::import("battlecalc._errors");
    py::list problems;
    for (const Problem& problem : error.problems()) {
      const Location& where = problem.where;
      problems.append(errors.attr("Problem")(as_text(problem.message), as_text(problem.path),
                                             as_text(where.file), where.line, where.column,
                                             as_text(problem.excerpt)));
    }
    const py::object type = errors.attr("InputError");
    PyErr_SetObject(type.ptr(), type(problems).ptr());
  }
}

}  // namespace
}  // namespace battlecalc::python

PYBIND11_MODULE(_core, module) {
  using namespace battlecalc::python;
  py::register_local_exception_translator(raise_input_error);
  module.attr("version") = BATTLECALC_VERSION;
  module.def("commands", describe_commands);
  module.def("main", run_program);
  py::class_<Call>(module, "Call")
      .def(py::init<const std::string&, const py::dict&, std::optional<battlecalc::FileRecord>>())
      .def("write", &Call::write)
      .def("metrics", &Call::metrics)
      .def("files", &Call::files)
      .def("take_notes", &Call::take_notes);
}
