#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/battle/steps/stock.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/reading/phrase.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

using Reader = StepReader;

Term term_of_step(Reader& reader, const Node& value, const Need& need) { return *reader.term(&value, need); }

/// For a step that is only its key.
template <Steps (*Make)()>
void read_word(Reader& reader, const Node& value, const Section& /*step*/) {
  if (!value.is_null() && fold_name(value.text) != "true")
    reader.mistake(in_quotes(value.key) + " takes no value", value.where);
  reader.add(Make());
}

// Names.

void read_let(Reader& reader, const Node& value, const Section& /*step*/) {
  for (const Node& entry : reader.compilation.entries(&value)) {
    const Formula formula = reader.bind(reader.written(entry), Reader::any_value);
    if (formula.expr().kind() == Kind::list && !formula.expr().shape.item)
      reader.mistake(
          "nothing says what this list will hold; write it as only(LIST, false), for a list of that kind",
          entry.where);
    const std::string name = reader.compilation.name_of(entry);
    reader.let(formula, name);
    reader.show_working(name, Term{formula}, reader.scope.locals.size() - 1);
  }
}

void read_set(Reader& reader, const Node& value, const Section& /*step*/) {
  for (const Node& entry : reader.compilation.entries(&value))
    reader.set(fold_name(entry.key), reader.written(entry), entry.key_where);
}

// Order.

void read_if(Reader& reader, const Node& value, const Section& step) {
  Term condition = term_of_step(reader, value, Reader::any_condition);
  Steps then = reader.read(step.required("then"));
  reader.add(steps::when(std::move(condition), std::move(then),
                         step["else"] != nullptr ? reader.read(step["else"]) : Steps{}));
}

void read_repeat(Reader& reader, const Node& value, const Section& step) {
  Term times = term_of_step(reader, value, {.may_roll = true});
  reader.add(steps::repeat(std::move(times), reader.read(step.required("do"))));
}

void read_while(Reader& reader, const Node& value, const Section& step) {
  Term condition = term_of_step(reader, value, Reader::any_condition);
  std::optional<Term> most = reader.term(step["at_most"], Reader::any_number);
  reader.add(steps::repeat_while(std::move(condition), std::move(most), reader.read(step.required("do"))));
}

void read_for_each(Reader& reader, const Node& value, const Section& step) {
  reader.add(reader.block([&] {
    const auto each = read_each(value, reader);
    if (!each) return;
    const std::shared_ptr<const Shape> item = each->second.expr().shape.item;
    const std::size_t slot = reader.declare(each->first, item ? *item : Kind::unknown);
    reader.add(steps::each_item(slot, Term{each->second}, reader.read(step.required("do"))));
  }));
}

void read_for(Reader& reader, const Node& value, const Section& step) {
  if (names_an_item(value)) return read_for_each(reader, value, step);
  Aiming aiming = read_aiming(value, Aimer::step, reader);
  reader.add(steps::each_target(std::move(aiming), reader.read(step.required("do"))));
}

void read_as(Reader& reader, const Node& value, const Section& step) {
  if (fold_name(value.text) == "target")
    return reader.add(steps::as_target(reader.read(step.required("do"))));
  Aiming aiming = read_aiming(value, Aimer::step, reader);
  reader.add(steps::as_each(std::move(aiming), reader.read(step.required("do"))));
}

void read_at_once(Reader& reader, const Node& value, const Section& /*step*/) {
  const bool was_at_once = std::exchange(reader.is_at_once, true);
  reader.add(steps::at_once(reader.read(&value)));
  reader.is_at_once = was_at_once;
}

void read_stop(Reader& reader, const Node& value, const Section& step) {
  if (reader.is_at_once)
    reader.mistake("'stop' cannot leave 'at_once'; use 'if', or run a procedure there", value.key_where);
  read_word<steps::stop>(reader, value, step);
}

void read_end(Reader& reader, const Node& value, const Section& /*step*/) {
  // The first four are in the order of `Outcome`.
  constexpr std::array<std::string_view, 6> words{"attacker_win", "defender_win", "draw",
                                                  "unfinished",   "win",          "lose"};
  const std::size_t choice = reader.compilation.read_choice(value, words);
  reader.add(steps::end(static_cast<Outcome>(choice % 4), choice >= 4));
}

// What happens to units.

template <Whom Whose>
void read_harm(Reader& reader, const Node& value, const Section& /*step*/) {
  const Term amount = term_of_step(reader, value, Reader::any_number);
  reader.show_working("harm", amount);
  reader.add(steps::harm(Whose, amount));
}

template <Whom Whose>
void read_heal(Reader& reader, const Node& value, const Section& /*step*/) {
  reader.compilation.heals = true;
  const Term amount = term_of_step(reader, value, Reader::any_number);
  reader.show_working("healing", amount);
  reader.add(steps::heal(Whose, amount));
}

template <Whom Whose>
void read_move(Reader& reader, const Node& value, const Section& /*step*/) {
  reader.add(steps::move(Whose, term_of_step(reader, value, Reader::any_number)));
}

template <void (*Read)(Reader&, const Node&, const std::string&), Whom Whose>
void read_about(Reader& reader, const Node& value, const Section& /*step*/) {
  Read(reader, value, Whose == Whom::self ? "self" : "target");
}

template <bool IsBenched>
void read_bench(Reader& reader, const Node& value, const Section& /*step*/) {
  Aiming aiming = read_aiming(value, Aimer::step, reader);
  reader.add(steps::each_target(std::move(aiming), steps::bench(reader.term("target"), IsBenched)));
}

void read_attack(Reader& reader, const Node& value, const Section& /*step*/) {
  BlowNodes own;
  if (!reader.compilation.entries(&value).empty())
    own = BlowNodes::in({value, "the step 'attack'", keys_of("blow"), reader.compilation});
  // Within the blow, these words mean its own results and not an earlier blow's.
  for (Scope::Local& local : reader.scope.locals) {
    if (local.name == "hit" || local.name == "crit" || local.name == "damage") local.name.insert(0, 1, '.');
  }
  add_blow(read_blow(own.over(reader.parts), true, reader.scope, reader.combat), reader);
}

// Events, turns and the log.

void read_raise(Reader& reader, const Node& value, const Section& /*step*/) {
  reader.add(steps::raise(fold_name(reader.compilation.read_text(value))));
}

void read_volley(Reader& reader, const Node& value, const Section& /*step*/) {
  std::vector<std::string> parts;
  for (const Node& part : one_or_more(value)) parts.push_back(fold_name(reader.compilation.read_text(part)));
  reader.add(steps::volley(std::move(parts)));
}

/// `first` is the counter. It is of attacks or else of damage, which the ruleset's steps deal by themselves.
template <bool OfAttacks>
const battle::Instruction* run_credit(battle::Machine& machine, const battle::Instruction& in) {
  const double amount = machine.value(in.value);
  if (OfAttacks) machine.progress.attacks[machine.state.side_of(machine.self)] += amount;
  machine.counters[static_cast<std::size_t>(in.first)] += amount;
  return in.next();
}

void read_credit(Reader& reader, const Node& value, const Section& /*step*/) {
  using battle::Compiler, battle::Counter, battle::Operand, battle::Pause, battle::runs;
  const Section section{value, "the step 'credit'", keys_of("credit"), reader.compilation};
  const std::optional<Term> attacks = reader.term(section["attacks"], {Kind::number});
  const std::optional<Term> damage = reader.term(section["damage"], {Kind::number});
  const Steps for_one_entry = [=](Compiler& code) {
    if (const Operand count = code.operand(attacks, 0); !count.is(0)) {
      const auto counter = static_cast<int>(steps::counter_of(code, {&code.rules.attack}));
      code.emit({.run = runs<run_credit<true>>, .value = count, .first = counter, .pause = Pause::effort});
    }
    if (const Operand amount = code.operand(damage, 0); !amount.is(0)) {
      const auto counter = static_cast<int>(code.own_kit().first_counter + Counter::damage_dealt);
      code.emit({.run = runs<run_credit<false>>, .value = amount, .first = counter});
    }
  };
  reader.add([=](Compiler& code) { code.split(true, for_one_entry); });
}

void read_declare(Reader& reader, const Node& value, const Section& /*step*/) {
  reader.combat.declares = true;
  reader.add(steps::declare(read_aiming(value, Aimer::step, reader)));
}

void read_say(Reader& reader, const Node& value, const Section& /*step*/) {
  Phrase phrase{value, {Kind::unknown}, reader.compilation, reader.scope};
  std::vector<Term> terms;
  for (const Phrase::Gap& gap : phrase.gaps) {
    terms.emplace_back(gap.formula);
    if (gap.is_percentage) reader.mistake("':%' is not for the log; write {100 * x}%", value.where);
  }
  const std::string& text = phrase.words.front();
  const bool follows_a_name = !text.empty() && text.front() >= 'a' && text.front() <= 'z';
  reader.add(steps::say(std::move(phrase.words), std::move(terms),
                        follows_a_name ? std::optional{Whom::self} : std::nullopt));
}

}  // namespace

std::span<const StepKind> step_kinds() {
  static const std::vector<StepKind> kinds{
      {"let", {}, read_let, "let {} be {}"},
      {"set", {}, read_set, "set {} to {}"},
      {"harm_target", {}, read_harm<Whom::target>, "harm the target for {}"},
      {"harm_self", {}, read_harm<Whom::self>, "lose {} health"},
      {"heal_target", {}, read_heal<Whom::target>, "heal the target for {}"},
      {"heal_self", {}, read_heal<Whom::self>, "gain {} health"},
      {"give_target", {}, read_about<read_give, Whom::target>, "give the target {}", conditions_in_words},
      {"give_self", {}, read_about<read_give, Whom::self>, "gain {}", conditions_in_words},
      {"clear_target", {}, read_about<read_clear, Whom::target>, "rid the target of {}", conditions_in_words},
      {"clear_self", {}, read_about<read_clear, Whom::self>, "be rid of {}", conditions_in_words},
      {"move_target", {}, read_move<Whom::target>, "move the target back by {}"},
      {"move_self", {}, read_move<Whom::self>, "move back by {}"},
      {"attack", {}, read_attack, "attack {}", nullptr, "blow"},
      {"if", {"then", "else"}, read_if, "if {}", claim_in_words},
      {"repeat", {"do"}, read_repeat, "repeat {} times"},
      {"while", {"at_most", "do"}, read_while, "while {}", claim_in_words},
      {"for", {"do"}, read_for, "for {}", items_in_words},
      {"for_each", {"do"}, read_for_each, "for {}", items_in_words},
      {"as", {"do"}, read_as, "have {} do this", units_in_words, "target"},
      {"at_once", {}, read_at_once, "at once", nullptr, "step"},
      {"run", {}, read_run, "follow the procedure {}"},
      {"raise", {}, read_raise, "raise the event {}"},
      {"choose", {}, read_choose, "choose one of these", nullptr, "{option}"},
      {"draw", {}, read_draw, "draw {}", draw_in_words, "draw"},
      {"summon", {"with", "before", "after", "do"}, read_summon, "summon {}", newcomer_in_words},
      {"bench", {}, read_bench<true>, "send {} to the bench", units_in_words, "target"},
      {"bring_out", {}, read_bench<false>, "bring out {}", units_in_words, "target"},
      {"act", {}, read_word<steps::act>, "take an action"},
      {"turn", {}, read_word<steps::turn>, "take a turn"},
      {"volley", {}, read_volley, "fire one volley of {}"},
      {"credit", {}, read_credit, "count in the results {}", nullptr, "credit"},
      {"declare", {}, read_declare, "have {} declare their actions", units_in_words, "target"},
      {"settle", {}, read_word<steps::settle>, "settle the falls and reactions"},
      {"stop", {}, read_stop, "stop"},
      {"end", {}, read_end, "end the fight: {}"},
      {"say", {}, read_say, ""},
  };
  return kinds;
}

}  // namespace battlecalc::reading
