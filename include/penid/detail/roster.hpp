#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "penid/detail/learn.hpp"
#include "penid/detail/sample.hpp"
#include "penid/labelled.hpp"

namespace penid::detail {

inline Error too_many_writers() {
  return {"a profile holds at most " + std::to_string(max_writers) + " writers"};
}

/// Who is enrolled, with which strokes: everything from which a profile can be rebuilt.
struct Roster {
  Method method = Method::learned;
  std::uint64_t seed = 0;
  std::vector<std::string> writers;
  std::vector<Sample> samples;
  double pressure_max = 0;  ///< The first enrolment that brings assumed scales sets it.

  /// The writer's number, or `writers.size()`.
  [[nodiscard]] std::uint32_t find(std::string_view name) const {
    return static_cast<std::uint32_t>(std::find(writers.begin(), writers.end(), name) -
                                      writers.begin());
  }

  /// With `replacing`, earlier copies of the strokes go. After a failure, discard the roster.
  Result<> add(std::span<const LabelledStroke> strokes, bool replacing) {
    std::vector<Sample> added;
    std::vector<double> pressure;
    if (pressure_max == 0) {
      for (const auto& one : strokes) pressure_max = std::max(pressure_max, one.pressure_max);
    }
    for (auto [name, stroke, own_max] : strokes) {
      const double gain = ductus::detail::pressure_gain(own_max, pressure_max);
      pressure.assign(stroke.pressure.begin(), stroke.pressure.end());
      for (double& value : pressure) value *= gain;
      stroke.pressure = pressure;
      const auto reading = name.empty() ? Error{"it has no writer"} : read_stroke(stroke);
      if (!reading) return reading.error().in("stroke " + std::to_string(added.size()));
      added.push_back(make_sample(*reading, find(name)));
      if (added.back().writer == writers.size()) writers.emplace_back(name);
      if (writers.size() > max_writers) return too_many_writers();
    }
    if (replacing) {
      const auto by_hash = [](const Sample& a, const Sample& b) { return a.hash < b.hash; };
      std::sort(added.begin(), added.end());
      std::erase_if(samples, [&](const Sample& old) {
        return std::binary_search(added.begin(), added.end(), old, by_hash);
      });
    }
    std::move(added.begin(), added.end(), std::back_inserter(samples));
    return {};
  }

  /// Drops writers without strokes and sorts everything, so that no trace of any order is left.
  void tidy() {
    std::vector<std::uint8_t> used(writers.size());
    for (const Sample& sample : samples) used[sample.writer] = 1;
    const std::vector<std::string> before = std::exchange(writers, {});
    for (std::size_t w = 0; w < before.size(); ++w) {
      if (used[w] != 0) writers.push_back(before[w]);
    }
    std::sort(writers.begin(), writers.end());
    writers.erase(std::unique(writers.begin(), writers.end()), writers.end());
    for (Sample& sample : samples) sample.writer = find(before[sample.writer]);
    std::sort(samples.begin(), samples.end());
  }
};

/// A tidy roster and its models, one for each set of channels, learned when first needed.
/// Thread-safe.
class Enrolment {
 public:
  explicit Enrolment(Roster tidy_roster)
      : roster(std::move(tidy_roster)),
        channels(usable_channels(roster.samples, roster.writers.size())) {}

  /// Null until `model` has been called for these channels.
  [[nodiscard]] const Model* ready_model(Channels wanted) const { return slot(wanted).ready; }

  /// `wanted` is part of `channels`, and somebody is enrolled.
  DUCTUS_PER_ISA const Model& model(Channels wanted) const {
    if (const Model* ready = ready_model(wanted)) return *ready;
    const std::lock_guard<std::mutex> lock(slot(wanted).learning);
    if (ready_model(wanted) == nullptr) {
      adopt(wanted,
            learn(roster.samples, roster.writers.size(), roster.method, wanted, roster.seed));
    }
    return *ready_model(wanted);
  }

  /// Installs a stored model for `channels`. Only before the enrolment is shared.
  void restore(Model stored) { adopt(channels, std::move(stored)); }

  const Roster roster;
  const Channels channels;

 private:
  struct Slot {
    std::mutex learning;
    std::unique_ptr<const Model> owned;
    std::atomic<const Model*> ready = nullptr;
  };

  Slot& slot(Channels wanted) const { return slots_[static_cast<std::size_t>(wanted)]; }

  void adopt(Channels wanted, Model learned) const {
    slot(wanted).owned = std::make_unique<const Model>(std::move(learned));
    slot(wanted).ready = slot(wanted).owned.get();
  }

  mutable std::array<Slot, static_cast<std::size_t>(Channels::all) + 1> slots_;
};

}  // namespace penid::detail
