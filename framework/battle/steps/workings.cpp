#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/battle/words/explain.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/formula/running/working.hpp"

namespace battlecalc::battle::steps {

namespace {

Steps tell_workings(std::function<std::vector<Working>(Machine&, const Frame&)> work_out) {
  return [work_out = std::move(work_out)](Compiler& code) {
    if (!code.program.purpose.shows_workings) return;
    tell(code, [work_out, setting = code.setting()](Machine& machine) {
      try {
        const FullFrame full{machine.frame(machine.self, machine.target), setting};
        for (const auto& [label, text] : work_out(machine, full.frame))
          machine.narrator->say(machine.self, '(' + with_spaces(label) + ") " + text);
      } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the step itself tells of any mistake.
      }
    });
  };
}

/// "" where there is nothing to learn. `value` is empty for a roll that is yet to be made.
std::string working_in_words(const formula::Formula& written, formula::Evaluator& evaluator,
                             std::optional<double> value, bool is_brief, const Narrator& narrator) {
  const formula::Expr& expr = written.expr();
  const bool is_a_condition = expr.kind() == formula::Kind::condition;
  const std::string figures = formula::figures_in_words(*written.program, written.root, evaluator);
  std::string result = value ? narrator.show(expr.shape, *value) : "";
  if (value && is_a_condition) result = *value != 0 ? "yes" : "no";
  if (is_brief) {
    const bool is_a_figure = is_a_condition || expr.kind() == formula::Kind::number;
    const bool tells = value && (expr.has_dice() || (*value != 0 && is_a_figure));
    return tells ? result + figures : "";
  }
  const std::string text = formula::words_of(written);
  if (is_a_condition) return formula::condition_in_prose(text) + (value ? ": " + result : "") + figures;
  return formula::in_prose(text) + (value ? " = " + result : "") + figures;
}

}  // namespace

Steps show_working(std::string label, const Term& value, std::optional<std::size_t> slot, bool is_brief) {
  const formula::Op op = value.formula()->expr().op;
  if (op == formula::Op::constant || op == formula::Op::local) return [](Compiler&) {};
  return tell_workings([=, written = *value.formula()](Machine& machine, const Frame& frame) {
    const Probe probe{frame};
    formula::Evaluator evaluator{*written.program, probe.frame};
    std::optional<double> known = slot ? std::optional{frame.locals[*slot]} : std::nullopt;
    if (!slot && !written.expr().has_dice()) known = evaluator.number(written.root);
    const std::string words = working_in_words(written, evaluator, known, is_brief, *machine.narrator);
    return words.empty() ? std::vector<Working>{} : std::vector<Working>{{label, words}};
  });
}

Steps show_blow(std::shared_ptr<const BlowRules> blow, bool is_brief) {
  return tell_workings([blow = std::move(blow), is_brief](Machine&, const Frame& frame) {
    return explain_blow(*blow, frame, true, is_brief);
  });
}

}  // namespace battlecalc::battle::steps
