#pragma once

// Made-up people who scribble, for tests and benchmarks.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ductus/detail/random.hpp"
#include "ductus/ink.hpp"

namespace ductus::testing {

struct Hand {
  std::string name;
  double tilt_x;
  double tilt_y;
  double pressure;
  double speed;  ///< Pixels a millisecond.
};

inline const Hand ann{"ann", 28, -12, 0.35, 0.15};
inline const Hand bob{"bob", 8, 20, 0.7, 0.45};
inline const Hand cy{"cy", -22, 4, 0.5, 0.9};
inline const Hand stranger{"", -5, -35, 0.2, 1.6};

/// One curl, reported every 8 ms. No two are alike, but each shows the hand's habits.
inline Stroke scribble(const Hand& hand, ductus::detail::Random& random) {
  const auto normal = [&] { return static_cast<double>(random.normal()); };
  const std::size_t points = 12 + random.below(50);
  const double tilt_x = hand.tilt_x + 2.5 * normal();
  const double tilt_y = hand.tilt_y + 2.5 * normal();
  const double force = hand.pressure * (1 + 0.1 * normal());
  const double speed = hand.speed * std::exp(0.15 * normal());
  const double curl = 0.1 * normal();
  double heading = 3 * normal();
  double x = 0;
  double y = 0;
  Stroke stroke;
  stroke.writer = hand.name;
  for (std::size_t i = 0; i < points; ++i) {
    const double swell =
        std::sin(3.14 * (static_cast<double>(i) + 1) / (static_cast<double>(points) + 1));
    stroke.x.push_back(x);
    stroke.y.push_back(y);
    stroke.t.push_back(8 * static_cast<double>(i));
    stroke.pressure.push_back(std::clamp(force * std::sqrt(swell) + 0.005 * normal(), 0.01, 1.0));
    stroke.tilt_x.push_back(tilt_x - 0.01 * x + 0.3 * normal());
    stroke.tilt_y.push_back(tilt_y - 0.01 * y + 0.3 * normal());
    x += 8 * speed * swell * std::cos(heading);
    y += 8 * speed * swell * std::sin(heading);
    heading += curl + 0.05 * normal();
  }
  return stroke;
}

/// A labelled page on which the hands take turns of `turn` strokes. Each stroke starts at the
/// origin and at time 0.
inline Ink scribbled_page(const std::vector<Hand>& hands, std::size_t strokes, std::uint64_t seed,
                          std::size_t turn = 1) {
  ductus::detail::Random random(seed);
  Ink page;
  for (std::size_t i = 0; i < strokes; ++i) {
    page.strokes.push_back(scribble(hands[i / turn % hands.size()], random));
  }
  return page;
}

/// Hands that overlap, as real ones do.
inline std::vector<Hand> crowd(std::size_t size, std::uint64_t seed) {
  ductus::detail::Random random(seed);
  std::vector<Hand> hands;
  for (std::size_t i = 0; i < size; ++i) {
    hands.push_back({std::string("w").append(std::to_string(i)), 20 + 10 * random.normal(),
                     10 * random.normal(), 0.25 + 0.5 * random.uniform(),
                     0.4 * std::exp(0.4 * random.normal())});
  }
  return hands;
}

}  // namespace ductus::testing
