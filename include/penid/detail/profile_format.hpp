#pragma once

// The profile file, as docs/writers.md lays it out.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "penid/detail/bytes.hpp"
#include "penid/detail/roster.hpp"

namespace penid::detail {

inline constexpr std::string_view profile_magic = "\x89PENID\r\n";
inline constexpr std::uint32_t profile_version = 1;

/// Calls `visit` on each array of floats that a model stores.
template <class AnyMetric, class AnyCalibration, class Visit>
void for_each_array(AnyMetric& metric, AnyCalibration& calibration, Visit visit) {
  visit(std::span(&calibration.vote_weight, 1));
  visit(std::span(&calibration.closeness_weight, 1));
  visit(std::span(&calibration.strangeness_limit, 1));
  visit(std::span(&calibration.straying_weight, 1));
  visit(metric.centre);
  visit(metric.scale);
  visit(metric.hidden.weights);
  visit(metric.hidden.bias);
  visit(metric.output.weights);
}

inline std::string write_profile(const Enrolment& enrolment) {
  const Roster& roster = enrolment.roster;
  ByteWriter out{std::string(profile_magic)};
  out.number(profile_version);
  out.number(roster.method);
  out.number(roster.seed);
  out.number(roster.pressure_max);
  out.count(roster.writers.size());
  for (const std::string& name : roster.writers) out.text(name);
  out.count(roster.samples.size());
  for (const Sample& sample : roster.samples) {
    out.number(sample.writer);
    out.number(sample.channels);
    out.count(sample.points());
    out.floats(sample.values);
  }
  ByteWriter learned;
  if (const Model* model = enrolment.ready_model(enrolment.channels)) {
    for_each_array(model->metric(), model->calibration,
                   [&](std::span<const float> values) { learned.floats(values); });
  }
  out.number(model_recipe);
  out.text(learned.bytes);
  out.number(checksum(out.bytes));
  return std::move(out.bytes);
}

/// The part between the version and the checksum.
inline Result<std::string_view> unwrap_profile(std::string_view bytes) {
  if (!bytes.starts_with(profile_magic)) return Error{"this is not a writer profile"};
  const auto version = ByteReader(bytes.substr(profile_magic.size())).number<std::uint32_t>();
  if (version > profile_version) {
    return Error{"the profile has format version " + std::to_string(version) +
                 ", from a later release; this one reads up to version " +
                 std::to_string(profile_version)};
  }
  const std::size_t start = profile_magic.size() + sizeof version;
  const std::size_t end = bytes.size() - sizeof(std::uint64_t);
  if (version == 0 || end < start ||
      ByteReader(bytes.substr(end)).number<std::uint64_t>() != checksum(bytes.substr(0, end))) {
    return Error{"the profile is damaged or cut short: its checksum does not match"};
  }
  return bytes.substr(start, end - start);
}

inline Result<Roster> read_roster(ByteReader& in) {
  Roster roster;
  roster.method = in.number<Method>();
  roster.seed = in.number<std::uint64_t>();
  roster.pressure_max = in.number<double>();
  if (!ductus::is_finite(roster.pressure_max)) return Error{"its scale of pressure is impossible"};
  if (roster.method > Method::paper) return Error{"its method is not known"};
  const std::size_t writer_count = in.count();
  if (writer_count > max_writers) return Error{"it has too many writers"};
  for (std::size_t w = 0; w < writer_count; ++w) roster.writers.emplace_back(in.text());
  for (std::size_t left = in.count(); left > 0 && !in.failed(); --left) {
    Sample sample{in.number<std::uint32_t>(), in.number<Channels>(), {}};
    const std::size_t points = in.count();
    const std::size_t columns = Sample::column_count(sample.channels);
    if (sample.writer >= writer_count || sample.channels > Channels::all || points == 0 ||
        points > in.left() / sizeof(float) / columns) {
      return Error{"stroke " + std::to_string(roster.samples.size()) + " is impossible"};
    }
    sample.values.resize(points * columns);
    in.floats(sample.values);
    sample.rehash();
    roster.samples.push_back(std::move(sample));
  }
  if (in.failed()) return Error{"it ends early, or holds a number that is not finite"};
  const std::vector<std::string> listed = roster.writers;
  roster.tidy();
  if (roster.writers != listed || (!listed.empty() && listed[0].empty())) {
    return Error{"its writers are unsorted, repeated, nameless or without strokes"};
  }
  return roster;
}

DUCTUS_PER_ISA inline Result<> restore_model(std::string_view bytes, Enrolment& enrolment) {
  const Roster& roster = enrolment.roster;
  Metric metric;
  Calibration calibration;
  if (roster.method == Method::learned) {
    metric.hidden = Layer(style_feature_count, hidden_size);
    metric.output = Layer(hidden_size, place_size);
  }
  ByteReader in(bytes);
  for_each_array(metric, calibration, [&](std::span<float> values) { in.floats(values); });
  const float size = squared_length(metric.hidden.weights) + squared_length(metric.hidden.bias) +
                     squared_length(metric.output.weights) + std::abs(calibration.vote_weight) +
                     std::abs(calibration.closeness_weight) + std::abs(calibration.straying_weight);
  if (in.failed() || in.left() > 0 || !ductus::is_finite(size) || size > 1e8F) {
    return Error{"its metric is impossible"};
  }
  Model model(std::move(metric), examples_of(roster.samples, roster.method, enrolment.channels),
              roster.writers.size());
  model.calibration = calibration;
  enrolment.restore(std::move(model));
  return {};
}

/// A model of an unknown recipe is skipped, to be learned again from the strokes.
DUCTUS_PER_ISA inline Result<std::shared_ptr<Enrolment>> read_profile(std::string_view bytes) {
  const auto damaged = [](const Error& error) { return error.in("the profile is damaged"); };
  const auto body = unwrap_profile(bytes);
  if (!body) return body.error();
  ByteReader in(*body);
  auto roster = read_roster(in);
  if (!roster) return damaged(roster.error());
  const auto recipe = in.number<std::uint32_t>();
  const std::string_view learned = in.text();
  if (in.failed() || in.left() > 0) return damaged({"its parts do not add up to its size"});
  auto enrolment = std::make_shared<Enrolment>(std::move(*roster));
  if (recipe == model_recipe && !learned.empty() && !enrolment->roster.writers.empty()) {
    if (auto restored = restore_model(learned, *enrolment); !restored) {
      return damaged(restored.error());
    }
  }
  return enrolment;
}

}  // namespace penid::detail
