#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

bool is_alike(const Shape& one, const Shape& other) {
  const auto kind_of_record = [](const Shape& shape) {
    return shape.field ? shape.field->record.get() : nullptr;
  };
  return one.kind == other.kind && kind_of_record(one) == kind_of_record(other) &&
         (one.item && other.item ? is_alike(*one.item, *other.item) : one.item == other.item);
}

const ProcedureText::Version& version_for(const std::string& name, ProcedureText& text,
                                          const std::vector<Shape>& shapes, Combat& combat) {
  for (const ProcedureText::Version& version : text.versions) {
    if (std::ranges::equal(version.shapes, shapes, is_alike)) return version;
  }
  StepReader reader{combat, {{{}}}, name};
  for (std::size_t index = 0; index < shapes.size(); ++index)
    reader.declare(text.parameters[index], shapes[index]);
  text.is_being_read = true;
  Steps body = reader.read(text.steps);
  text.is_being_read = false;
  return text.versions.emplace_back(
      ProcedureText::Version{shapes,
                             std::make_shared<const battle::Procedure>(
                                 battle::Procedure{name, std::move(body), text.steps->key_where}),
                             reader.attacks});
}

}  // namespace

void name_procedures(Combat& combat) {
  for (const Node& entry : combat.compilation.entries(combat.file["procedures"])) {
    auto [name, parameters] = read_signature(entry, combat.compilation);
    // One that extends another may call its parameters something else.
    combat.procedures.insert_or_assign(name, ProcedureText{std::move(parameters), &entry});
  }
}

void check_procedures(Combat& combat) {
  for (auto& [name, text] : combat.procedures) {
    if (text.versions.empty())
      version_for(name, text, std::vector<Shape>(text.parameters.size(), Kind::unknown), combat);
  }
}

void read_run(StepReader& reader, const Node& value, const Section& /*step*/) {
  const Written call = reader.written(value);
  if (!call.syntax) return;
  const bool has_arguments = call.syntax->form == Syntax::Form::call;
  const std::string name =
      fold_name((*call.source)[has_arguments ? call.syntax->parts[0].span : call.syntax->span]);
  const auto found = reader.combat.procedures.find(name);
  if (found == reader.combat.procedures.end()) {
    std::vector<std::string> names;
    for (const auto& [known, text] : reader.combat.procedures) names.push_back(known);
    return reader.mistake("unknown procedure " + in_quotes(name) + did_you_mean(name, names), value.where);
  }
  ProcedureText& text = found->second;
  const auto arguments = has_arguments ? std::span{call.syntax->parts}.subspan(1) : std::span<const Syntax>{};
  if (arguments.size() != text.parameters.size())
    return reader.mistake(
        fmt::format("wrong number of arguments; write {}({})", name, fmt::join(text.parameters, ", ")),
        value.where);
  if (text.is_being_read)
    return reader.mistake(
        fmt::format("the procedure {} runs itself; use 'repeat' or 'while'", in_quotes(name)), value.where);

  reader.add(reader.block([&] {
    const std::size_t first = reader.declare("", {});
    std::vector<Shape> shapes;
    for (const Syntax& argument : arguments) {
      const Formula formula = reader.bind({call.source, argument}, StepReader::any_value);
      shapes.push_back(formula.expr().shape);
      reader.let(formula);
    }
    const ProcedureText::Version& version = version_for(name, text, shapes, reader.combat);
    reader.attacks = reader.attacks || version.attacks;
    reader.add(steps::run(version.procedure, first, 1 + shapes.size()));
  }));
}

}  // namespace battlecalc::reading
