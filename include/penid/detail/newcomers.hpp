#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "penid/detail/metric.hpp"

namespace penid::detail {

/// Groups strangers' strokes by style as they come. A group that draws several strokes in a short
/// while is a newcomer, and gets a number; members' odd strokes are too scattered to do so.
class Newcomers {
 public:
  explicit Newcomers(std::size_t most) : most_(most), groups_(most + waiting_groups) {}

  /// One stroke, beside the enrolled writers under the same metric.
  struct Sighting {
    const Style& style;
    Channels channels;
    std::span<const StyleMean> members;
    std::size_t likeliest;
    bool strange;
  };

  [[nodiscard]] std::size_t count() const { return count_; }

  /// The newcomer who drew the stroke, if any.
  [[nodiscard]] std::optional<std::size_t> recognise(const Sighting& stroke) const {
    const std::optional<std::size_t> group = nearest_group(stroke, true);
    return group ? groups_[*group].number : std::nullopt;
  }

  /// Learns from a finished stroke, and returns the newcomer who drew it, if any.
  std::optional<std::size_t> observe(const Sighting& stroke) {
    constexpr float cooling = 0.85F;
    constexpr float welcome_heat = 3.5F;  // five strokes in a row, or six of seven
    for (Group& group : groups_) group.heat *= cooling;
    if (!stroke.strange) return recognise(stroke);
    std::optional<std::size_t> found = nearest_group(stroke, true);
    if (!found) found = nearest_group(stroke, false);
    Group& group = found ? groups_[*found] : fresh_group(stroke.channels);
    group.styles.add(stroke.style);
    ++group.heat;
    if (!group.number && group.heat >= welcome_heat && count_ < most_) group.number = count_++;
    return group.number;
  }

 private:
  static constexpr std::size_t waiting_groups = 8;

  struct Group {
    StyleMean styles{};
    Channels channels = Channels::none;
    float heat = 0;
    std::optional<std::size_t> number{};
  };

  /// Squared, less the part that is owed to a mean of few strokes.
  static float distance(const Sighting& stroke, const Group& group) {
    return squared_distance(stroke.style, group.styles.centre) / (1 + 1 / group.styles.count);
  }

  /// Among the groups with a number, or those without, within the reach of one person's strokes
  /// and nearer than the likeliest member.
  [[nodiscard]] std::optional<std::size_t> nearest_group(const Sighting& stroke,
                                                         bool numbered) const {
    constexpr float reach = 2.2F;  // times an enrolled writer's mean squared scatter
    float squares = 0;
    float freedom = 1e-6F;
    for (const StyleMean& member : stroke.members) {
      squares += member.squares;
      freedom += member.count - 1;
    }
    // A stroke that passes for a member's must be much nearer to the group than to that member.
    const float to_member = squared_distance(stroke.style, stroke.members[stroke.likeliest].centre);
    float least = std::min(reach * squares / freedom, (stroke.strange ? 1.0F : 0.6F) * to_member);
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const Group& group = groups_[i];
      if (group.styles.count == 0 || group.channels != stroke.channels) continue;
      if (group.number.has_value() != numbered || distance(stroke, group) >= least) continue;
      least = distance(stroke, group);
      nearest = i;
    }
    return nearest;
  }

  /// Reuses the coldest group without a number.
  Group& fresh_group(Channels channels) {
    const auto colder = [](const Group& a, const Group& b) {
      return a.number.has_value() != b.number.has_value() ? !a.number : a.heat < b.heat;
    };
    return *std::min_element(groups_.begin(), groups_.end(), colder) = {.channels = channels};
  }

  std::size_t most_;
  std::size_t count_ = 0;
  std::vector<Group> groups_;
};

}  // namespace penid::detail
