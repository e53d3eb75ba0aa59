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

}  // namespace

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
  constexpr std::size_t most_entries = 64;
  is_by_entry_ = (reads.target & Reads::stats) != 0 && cast.entries.size() <= most_entries;
  const auto is_attacker = [&](int entry) { return cast[entry].side == Side::attacker; };
  const bool has_both_sides =
      std::ranges::any_of(setting.target, is_attacker) && !std::ranges::all_of(setting.target, is_attacker);
  size_ = is_by_entry_ ? cast.entries.size() : (has_both_sides ? 2 : 1);
}

std::vector<int> Versions::entries(const Board& board, const Setting& setting, int target) const {
  return is_by_entry_ ? std::vector{board.entry_of(target)}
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
      made.each.empty() ? nullptr : made.each[made.versions.of(*frame.board, frame.target)].get();
  return known != nullptr ? *known : make_version(index, frame);
}

Terms::Version& Terms::make_version(std::size_t site, const Frame& frame) {
  const auto& [term, setting, traits] = program_.sites[site];
  const Board& board = *frame.board;
  Made& made = sites_[site];
  if (made.each.empty()) {
    made.versions = {board.cast, *setting, traits.reads};
    made.each.resize(made.versions.size());
  }
  Version& version = *(made.each[made.versions.of(board, frame.target)] = std::make_unique<Version>());
  if (term.formula() == nullptr) return version;
  const std::vector<int> targets = made.versions.entries(board, *setting, frame.target);
  version.code = formula::Code::of(
      *term.formula(), {board.cast, board.layout, board.catalog, setting->self, targets, setting->locals});
  if (!version.code) return version;
  version.constant = version.code->traits.constant;
  if (version.code->glance) {
    made.glances.resize(made.each.size());
    made.glances[made.versions.of(board, frame.target)] = &*version.code->glance;
  }
  return version;
}

double Terms::value(int site, const Frame& frame) {
  const Version& made = version(site, frame);
  if (made.constant) return *made.constant;
  if (made.code && (frame.random != nullptr || !made.code->traits.rolls)) {
    const double value = made.code->run(frame);
    if (!std::isnan(value)) [[likely]]
      return value;
  }
  // Where it has a mistake, summing over it says what that is.
  return chooser_.pick(distribution(site, frame), "an action or the schedule rolls a real range");
}

const Distribution& Terms::distribution(int site, const Frame& frame) {
  constexpr std::size_t most_kept = 1'000'000;
  const auto& [term, setting, traits] = program_.sites[static_cast<std::size_t>(site)];
  Version& made = version(site, frame);
  const FullFrame full{frame, *setting};
  key_.clear();
  if (made.code) add_to_key(made.code->traits.reads, full.frame, key_);
  if (const auto known = made.keys ? made.keys->find(key_) : std::nullopt) return made.distributions[*known];

  const Probe probe{full.frame, &chooser_};
  unkept_ = distribution_of(term, probe.context());
  chooser_.charge(2000 + 300 * static_cast<double>(unkept_.pieces().size()));
  if (!made.code && probe.is_fixed() && unkept_.min() == unkept_.max() &&
      sites_[static_cast<std::size_t>(site)].versions.share(*setting, probe.reads))
    made.constant = unkept_.min();
  if (!made.code || probe.drew || kept_ > most_kept) return unkept_;
  kept_ += 3 * unkept_.pieces().size() + key_.size();
  if (!made.keys) made.keys.emplace();
  made.keys->intern(key_);
  return made.distributions.emplace_back(unkept_);
}

double Terms::mean(const Operand& operand, const Frame& frame) {
  if (operand.is_constant()) return operand.constant;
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
