#include "framework/battle/machine/terms.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "framework/battle/program/compiler.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc::battle {

namespace {

void add_words(const double* record, std::uint64_t bits, std::size_t visible, std::vector<double>& key) {
  for (bits &= Reads::state; bits != 0; bits &= bits - 1) {
    const auto word = static_cast<std::size_t>(std::countr_zero(bits));
    if (word >= visible) return;
    key.insert(key.end(), record + word, record + (word == Reads::last_word ? visible : word + 1));
  }
}

constexpr formula::Operation no_code{
    [](const formula::Operation& /*operation*/, const Frame& /*frame*/) -> double { return NAN; }};

}  // namespace

const formula::Operation* const Terms::unmade = &no_code;

void add_to_key(const Reads& reads, const Frame& frame, std::vector<double>& key) {
  const Board& board = *frame.board;
  const Layout& layout = board.layout;
  add_words(frame.self_record, reads.self, layout.visible, key);
  add_words(frame.target_record, reads.target, layout.visible, key);
  if ((reads.self & Reads::stats) != 0) key.push_back(board.entry_of(frame.self));
  if ((reads.target & Reads::stats) != 0) key.push_back(board.entry_of(frame.target));
  for (int shared = -Layout::shared_records; layout.has_shared_records && shared < nobody; ++shared)
    add_words(frame.shared + shared * static_cast<std::ptrdiff_t>(board.width), reads.shared, layout.visible,
              key);
  for (std::uint64_t bits = reads.locals; bits != 0; bits &= bits - 1)
    key.push_back(frame.locals[std::countr_zero(bits)]);
  if (reads.clock) key.push_back(reads.clock_use.reduce(board.clock()));
  key.push_back(board.wave);

  const bool reads_groups = reads.standing != PerSide<bool>{};
  if (reads.place || reads.ahead) key.insert(key.end(), {1.0 * frame.self, 1.0 * frame.target});
  const bool has_posts = layout.place != 0 || layout.benched != 0;
  if ((reads.others & Reads::state) != 0 || reads.ahead || (reads_groups && reads.place) ||
      (has_posts && (reads_groups || reads.place))) {
    for (int unit = 0; unit < board.units(); ++unit) {
      add_words(board.record(unit), reads.others, layout.visible, key);
      key.push_back(board.post_of(unit) +
                    double{Group::anywhere} * (board.place_of(unit) + 1e6 * board.entry_of(unit)));
    }
  } else if (reads_groups) {
    for (std::size_t entry = 0; entry < board.standing_in_entry.size(); ++entry) {
      if (reads.standing[board.cast.entries[entry].side]) key.push_back(board.standing_in_entry[entry]);
    }
  }
}

Versions::Versions(const Cast& cast, const Setting& setting, const Reads& reads) {
  const bool is_by_entry = (reads.target & Reads::stats) != 0 && cast.entries.size() <= few_entries;
  const auto is_attacker = [&](int entry) { return cast[entry].side == Side::attacker; };
  const bool has_both_sides =
      std::ranges::any_of(setting.target, is_attacker) && !std::ranges::all_of(setting.target, is_attacker);
  entry_bits_ = is_by_entry ? ~0U : 0;
  side_bits_ = !is_by_entry && has_both_sides ? 1 : 0;
  size_ = is_by_entry ? static_cast<unsigned>(cast.entries.size()) : 1 + side_bits_;
}

std::vector<int> Versions::entries(const Board& board, const Setting& setting, int target) const {
  return entry_bits_ != 0 ? std::vector{board.entry_of(target)}
                          : on_side(board.cast, setting.target, board.side_of(target));
}

FullFrame::FullFrame(const Frame& seen, const Setting& setting) : frame(seen) {
  locals_.fill(0);
  for (std::size_t slot = 0; slot < setting.locals.size(); ++slot)
    locals_[slot] = setting.locals[slot] ? *setting.locals[slot] : seen.locals[slot];
  frame.locals = locals_.data();
}

[[gnu::always_inline]] inline Terms::Version& Terms::version(int site, const Frame& frame) {
  const auto index = static_cast<std::size_t>(site);
  const Made& made = sites_[index];
  Version* known =
      made.each.empty() ? nullptr : made.each[ready_[index].versions.of(*frame.board, frame.target)].get();
  return known != nullptr ? *known : make_version(index, frame);
}

Terms::Version& Terms::make_version(std::size_t site, const Frame& frame) {
  const auto& [term, setting, traits] = program_.sites[site];
  const Board& board = *frame.board;
  Made& made = sites_[site];
  Ready& ready = ready_[site];
  if (made.each.empty()) {
    ready.versions = {board.cast, *setting, traits.reads};
    made.each.resize(ready.versions.size());
    made.operations.resize(made.each.size(), unmade);
    ready.operations = made.each.size() > 1 ? made.operations.data() : &ready.only;
  }
  const std::size_t index = ready.versions.of(board, frame.target);
  Version& version = *(made.each[index] = std::make_unique<Version>());
  if (term.formula() == nullptr) return version;
  const std::vector<int> targets = ready.versions.entries(board, *setting, frame.target);
  version.code = formula::Code::of(
      *term.formula(), {board.cast, board.layout, board.catalog, setting->self, targets, setting->locals});
  if (!version.code) return version;
  const formula::Operation* root = &version.code->link(board);
  if (root->form <= formula::Form::word || root->form >= formula::Form::word_within)
    root = shared_
               .try_emplace({root->record, root->index, root->low, root->high,
                             std::bit_cast<std::uintptr_t>(root->run)},
                            root)
               .first->second;
  ready.only = made.operations[index] = root;
  ready.rolls = ready.rolls || version.code->traits.rolls;
  if (made.each.size() == 1) ready.table = version.code->table();
  ready.needs_target = made.each.size() > 1 || version.code->needs_target();
  return version;
}

double Terms::value_in_full(int site, const Frame& frame) {
  const bool has_run = &operation(site, *frame.board, frame.target) != unmade;
  const Version& made = version(site, frame);
  if (made.constant) return *made.constant;
  if (const double value = made.code && !has_run ? made.code->run(frame) : NAN; !std::isnan(value))
    return value;
  // Where it has a mistake, summing over it says what that is.
  return chooser_.pick(distribution(site, frame), "an action or the schedule rolls a real range");
}

const Distribution& Terms::distribution(int site, const Frame& frame) {
  constexpr std::size_t most_kept = 1'000'000;
  const auto& [term, setting, traits] = program_.sites[static_cast<std::size_t>(site)];
  Version& made = version(site, frame);
  key_.clear();
  if (made.code) add_to_key(made.code->traits.reads, frame, key_);
  if (const auto known = made.keys ? made.keys->find(key_) : std::nullopt) return made.distributions[*known];

  const FullFrame full{frame, *setting};
  const Probe probe{full.frame, &chooser_};
  unkept_ = distribution_of(term, probe.context());
  chooser_.charge(2000 + 300 * static_cast<double>(unkept_.pieces().size()));
  if (!made.code && probe.is_fixed() && unkept_.min() == unkept_.max() &&
      ready_[static_cast<std::size_t>(site)].versions.share(*setting, probe.reads))
    made.constant = unkept_.min();
  if (!made.code || probe.drew || kept_ > most_kept) return unkept_;
  kept_ += 3 * unkept_.pieces().size() + key_.size();
  if (!made.keys) made.keys.emplace();
  made.keys->intern(key_);
  return made.distributions.emplace_back(unkept_);
}

double Terms::mean(const Operand& operand, const Frame& frame) {
  if (operand.is_constant()) return operand.constant;
  const Ready& ready = ready_[static_cast<std::size_t>(operand.site)];
  if (!ready.rolls) {
    const formula::Operation& code = operation(operand.site, *frame.board, frame.target);
    if (&code != unmade) return code.value(frame);
  }
  const Version& made = version(operand.site, frame);
  if (made.code && !made.code->traits.rolls) return made.code->run(frame);
  const Site& site = program_.site(operand);
  const FullFrame full{frame, *site.setting};
  return measure_of(site.term, Context{full.frame});
}

void Terms::refuse(const Operand& operand, const Frame& frame, const std::string& cause) const {
  if (operand.is_constant()) throw BadInput(cause);
  const Site& site = program_.site(operand);
  const FullFrame full{frame, *site.setting};
  reject(site.term, Context{full.frame}, cause);
}

}  // namespace battlecalc::battle
