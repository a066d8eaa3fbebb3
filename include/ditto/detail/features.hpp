#pragma once

// What the networks read and what their outputs mean. Training calls this same code, and every
// stored checkpoint depends on it: a change here needs a new checkpoint format version.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "ditto/detail/path.hpp"
#include "ditto/pace.hpp"

namespace ditto::detail {

inline constexpr std::size_t paper_inputs = 5;
inline constexpr std::size_t aligned_inputs = 20;
inline constexpr std::size_t network_outputs = 4;

/// The milliseconds that 1 stands for in the paper network's first output.
inline constexpr double paper_unit_ms = 16;

/// The aligned network's outputs at each step.
enum AlignedOutput : std::size_t {
  log_time,      ///< The step takes `unit_ms` times the exponential of this.
  spread_below,  ///< Logs of how far the duration's interval reaches, in log time.
  spread_above,
  shape_logit,  ///< Above 0, on average, if points read as samples look like mere geometry.
};

/// What is known about an ink besides its points.
struct Hints {
  bool shape = false;
  double rate_hz = 0;  ///< 0 if unknown.
  Pace pace = Pace::unknown;

  [[nodiscard]] double unit_ms(bool in_air) const {
    if (in_air) return 300;
    return rate_hz > 0 ? 1000 / rate_hz : 16;
  }
};

/// The pen-down steps' mean length, and the least that the device reports as a move.
struct Spacing {
  static constexpr float still = 1e-7F;  ///< Shorter steps are rounding, not movement.
  static constexpr float finest = 2e-4F;
  float mean = 0, least = 1;

  explicit Spacing(const Path& path) {
    double sum = 0, count = 0;
    for (std::size_t stroke = 0; stroke < path.stroke_count(); ++stroke) {
      for (std::size_t i = path.start(stroke) + 1; i < path.start(stroke + 1); ++i, ++count) {
        const float arc = path.steps()[i].arc;
        sum += arc;
        if (arc > still) least = std::min(least, arc);
      }
    }
    mean = std::max(static_cast<float>(sum / std::max(count, 1.0)), finest);
    least = std::clamp(least, finest, mean);
  }
};

/// Writes (dx, dy, pen stays down, pen lifts, ink ends) for each step. The unit of length is twice
/// the least move, which stands in for the paper's pixels; a shape gets that of a medium hand.
inline void write_paper_features(const Path& path, const Hints& hints, float* rows) {
  const Spacing spacing(path);
  const float unit = hints.shape ? spacing.mean : std::max(2 * spacing.least, spacing.mean / 3);
  const auto scaled = [unit](float offset) { return std::clamp(offset / unit, -32.0F, 32.0F); };
  for (std::size_t stroke = 0; stroke < path.stroke_count(); ++stroke) {
    const std::size_t end = path.start(stroke + 1);
    for (std::size_t i = path.start(stroke); i < end; ++i) {
      const Step& step = path.steps()[i];
      const bool lifts = i + 1 == end;
      const bool ends = i + 1 == path.steps().size();
      const std::array<float, paper_inputs> row{scaled(step.dx), scaled(step.dy), float(!lifts),
                                                float(lifts && !ends), float(ends)};
      rows = std::copy(row.begin(), row.end(), rows);
    }
  }
}

/// Writes `aligned_inputs` values for each step, each within about ±3.
inline void write_aligned_features(const Path& path, const Hints& hints, float* rows) {
  const auto limit = [](float value) { return std::clamp(value, -3.0F, 3.0F); };
  const auto squash = [](float value, float half) { return value / (std::abs(value) + half); };
  const Spacing spacing(path);
  const float log_mean = std::log(spacing.mean);
  const float log_least = std::log(spacing.least);
  const bool rated = hints.rate_hz > 0;
  const bool paced = hints.pace != Pace::unknown;
  const float log_rate =
      rated ? limit(1.5F * std::log(static_cast<float>(hints.rate_hz) / 100)) : 0;
  const float pace = paced ? static_cast<float>(hints.pace) - static_cast<float>(Pace::medium) : 0;

  for (std::size_t stroke = 0; stroke < path.stroke_count(); ++stroke) {
    const auto steps =
        std::span(path.steps())
            .subspan(path.start(stroke), path.start(stroke + 1) - path.start(stroke));
    const float log_count = limit(0.7F * std::log(static_cast<float>(steps.size() + 1) / 40));
    float x = 0, y = 0, last_cos = 0, last_sin = 0, last_log = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step& step = steps[i];
      const bool moves = step.chord > Spacing::still;
      const float cos = moves ? step.dx / step.chord : 0;
      const float sin = moves ? step.dy / step.chord : 0;
      const float log_length = std::log(step.chord + 0.03F * spacing.mean);
      const bool turns = moves && (last_cos != 0 || last_sin != 0);
      float jerk = 0;
      if (i > 2) {
        const float jx = step.dx - 2 * steps[i - 1].dx + steps[i - 2].dx;
        const float jy = step.dy - 2 * steps[i - 1].dy + steps[i - 2].dy;
        jerk = limit(0.8F * std::log(4 * std::sqrt(jx * jx + jy * jy) / spacing.mean + 0.06F));
      }
      if (i > 0) {
        x += step.dx;
        y += step.dy;
      }
      const float crookedness = step.arc > Spacing::still ? 1 - step.chord / step.arc : 0;
      const std::array<float, aligned_inputs> row{
          float(i == 0),
          float(i + 1 == steps.size()),
          float(!moves),
          cos,
          sin,
          limit(0.7F * (log_length + 3.7F)),
          limit(log_length - log_mean),
          hints.shape ? 2 * squash(crookedness, 0.05F) : limit(log_length - log_least - 1),
          i > 1 ? limit(2 * (log_length - last_log)) : 0,
          2 * squash(last_cos * sin - last_sin * cos, 0.4F),
          turns ? 1.5F * (1 - last_cos * cos - last_sin * sin) : 0,
          jerk,
          limit(2 * x),
          limit(2 * y),
          log_count,
          float(hints.shape),
          float(rated),
          log_rate,
          float(paced),
          pace};
      rows = std::copy(row.begin(), row.end(), rows);
      if (moves && i > 0) {
        last_cos = cos;
        last_sin = sin;
      }
      last_log = log_length;
    }
  }
}

}  // namespace ditto::detail
