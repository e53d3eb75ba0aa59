#include "framework/model/interner.hpp"

#include <utility>

namespace battlecalc {

std::uint32_t Interner::add(std::span<const double> list, std::uint32_t hash, std::size_t index) {
  const std::uint32_t id = size();
  slots_[index] = {hash, id};
  if (list.size() > 4) {
    words_.insert(words_.end(), list.begin(), list.end());
  } else {
    for (const double word : list) words_.push_back(word);
  }
  starts_.push_back(static_cast<std::uint32_t>(words_.size()));
  if (2 * starts_.size() <= slots_.size()) return id;

  const std::size_t mask = 4 * slots_.size() - 1;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(mask + 1))) {
    if (slot.id == vacant) continue;
    std::size_t place = slot.hash & mask;
    while (slots_[place].id != vacant) place = (place + 1) & mask;
    slots_[place] = slot;
  }
  return id;
}

}  // namespace battlecalc
