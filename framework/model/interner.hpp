#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace battlecalc {

/// Numbers each distinct list of doubles from 0, and keeps them all in one array.
class Interner {
 public:
  std::uint32_t intern(std::span<const double> list) { return intern_of_size(list); }
  /// Quicker where the size is known.
  template <std::size_t Size>
  [[gnu::always_inline]] std::uint32_t intern_of_size(std::span<const double, Size> list) {
    const std::uint32_t hash = hash_of(list);
    const std::size_t index = slot_of(list, hash);
    return slots_[index].id != vacant ? slots_[index].id : add(list, hash, index);
  }
  std::optional<std::uint32_t> find(std::span<const double> list) const {
    const std::uint32_t id = slots_[slot_of(list, hash_of(list))].id;
    return id != vacant ? std::optional{id} : std::nullopt;
  }

  /// Good until the next `intern`.
  std::span<const double> operator[](std::uint32_t id) const {
    return {words_.data() + starts_[id], words_.data() + starts_[id + 1]};
  }
  [[gnu::always_inline]] bool holds(std::uint32_t id, std::span<const double> list) const {
    constexpr std::size_t worth_a_call = 6;
    const std::span<const double> kept = (*this)[id];
    if (kept.size() != list.size()) return false;
    if (list.size() >= worth_a_call) return std::memcmp(kept.data(), list.data(), list.size_bytes()) == 0;
    std::uint64_t differences = 0;
    for (std::size_t word = 0; word < list.size(); ++word)
      differences |= bits_of(kept[word]) ^ bits_of(list[word]);
    return differences == 0;
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  std::size_t words() const { return words_.size(); }
  std::size_t bytes() const { return sizeof(double) * words_.size() + sizeof(Slot) * slots_.size(); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id = vacant;
  };

  static constexpr auto bits_of = [](double word) { return std::bit_cast<std::uint64_t>(word); };

  [[gnu::always_inline]] static std::uint32_t hash_of(std::span<const double> list) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    // Small whole doubles differ only in their top bits, which the rotation brings down to be multiplied.
    const auto mix = [](std::uint64_t so_far, std::uint64_t bits) {
      return std::rotl(so_far ^ bits, 29) * odd;
    };
    // Four at a time, of which only the last step waits for the one before.
    for (; list.size() >= 4; list = list.subspan(4)) {
      hash = mix(hash, mix(mix(0, bits_of(list[0])), bits_of(list[1])) +
                           3 * mix(mix(1, bits_of(list[2])), bits_of(list[3])));
    }
    for (const double word : list) hash = mix(hash, bits_of(word));
    return static_cast<std::uint32_t>(hash >> 32);
  }

  /// Where the list is, or would go.
  [[gnu::always_inline]] std::size_t slot_of(std::span<const double> list, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = hash & mask;
    while (slots_[index].id != vacant && (slots_[index].hash != hash || !holds(slots_[index].id, list)))
      index = (index + 1) & mask;
    return index;
  }

  std::uint32_t add(std::span<const double> list, std::uint32_t hash, std::size_t index);

  std::vector<double> words_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace battlecalc
