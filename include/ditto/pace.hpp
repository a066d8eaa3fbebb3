#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ditto {

/// What gesture studies ask of people: be accurate, balance the two, or be fast.
enum class Pace : std::uint8_t { unknown, slow, medium, fast };

constexpr std::optional<Pace> pace_named(std::string_view name) {
  if (name == "slow") return Pace::slow;
  if (name == "medium") return Pace::medium;
  if (name == "fast") return Pace::fast;
  return std::nullopt;
}

}  // namespace ditto
