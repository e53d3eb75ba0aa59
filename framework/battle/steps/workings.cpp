#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/battle/words/explain.hpp"
#include "framework/document/errors.hpp"
#include "framework/formula/running/formula.hpp"

namespace battlecalc::battle::steps {

namespace {

Steps tell_workings(std::function<std::vector<Working>(const Frame&)> work_out) {
  return [work_out = std::move(work_out)](Compiler& code) {
    if (!code.program.purpose.shows_workings) return;
    tell(code, [work_out, setting = code.setting()](Machine& machine) {
      try {
        const FullFrame full{machine.frame(machine.self, machine.target), setting};
        for (const auto& [label, text] : work_out(full.frame))
          machine.narrator->say(machine.self, '(' + label + ") " + text);
      } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the step itself tells of any mistake.
      }
    });
  };
}

}  // namespace

Steps show_working(std::string label, Term value) {
  const formula::Op op = value.formula()->expr().op;
  if (op == formula::Op::constant || op == formula::Op::local) return [](Compiler&) {};
  return tell_workings([label = std::move(label), written = *value.formula()](const Frame& frame) {
    std::vector<Working> lines;
    Probe probe{frame};
    probe.frame.workings = &lines;
    formula::Evaluator evaluator{*written.program, probe.frame};
    const formula::Expr& expr = written.expr();
    formula::explain(
        written, evaluator, label,
        expr.has_dice() ? "" : show_value(expr.shape, evaluator.number(written.root), evaluator.catalog()));
    return lines;
  });
}

Steps show_roll(std::size_t slot, formula::Shape shape) {
  return [=](Compiler& code) {
    if (!code.program.purpose.shows_workings) return;
    tell(code, [=, known = code.setting().locals[slot]](Machine& machine) {
      std::vector<FightLog::Entry>& lines = machine.narrator->log.entries;
      if (!lines.empty())
        lines.back().words +=
            ", which is " + machine.narrator->show(shape, known.value_or(machine.state.locals[slot]));
    });
  };
}

Steps show_blow(std::shared_ptr<const BlowRules> blow) {
  return tell_workings(
      [blow = std::move(blow)](const Frame& frame) { return explain_blow(*blow, frame, true); });
}

}  // namespace battlecalc::battle::steps
