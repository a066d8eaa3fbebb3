#include "ductus/pen.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <initializer_list>
#include <vector>

namespace ductus {
namespace {

constexpr double degree = radians_per_degree;

bool is_tilt(const PenSample& sample, double x, double y, double tolerance = 1e-3) {
  return std::abs(sample.tilt.x - x) < tolerance && std::abs(sample.tilt.y - y) < tolerance;
}

PenSample pen_at(double azimuth, double altitude) {
  return to_sample(
      W3cPointer{.azimuth_angle = azimuth * degree, .altitude_angle = altitude * degree});
}

Stroke stroke_pressed(std::initializer_list<double> pressures) {
  Stroke stroke;
  for (const double pressure : pressures)
    append_sample(stroke, to_sample(W3cPointer{.pressure = pressure, .tilt_x = 0, .tilt_y = 0}));
  finish_stroke(stroke);
  return stroke;
}

TEST_CASE("one pose gives one tilt on every platform") {
  for (const PenSample& sample : {
           pen_at(30, 45),
           to_sample(W3cPointer{.tilt_x = 40.893, .tilt_y = 26.565}),
           to_sample(W3cPointer{.tilt_x = 40.893,
           .tilt_y = 26.565,
           .azimuth_angle = 0,
           .altitude_angle = 90 * degree}),
           to_sample(AppleTouch{.azimuth_angle = 30 * degree, .altitude_angle = 45 * degree}),
           to_sample(AndroidMotion{.orientation = -60 * degree, .tilt = 45 * degree}),
           to_sample(WintabPacket{.azimuth = 1200, .altitude = 450}),
           to_sample(WintabPacket{.azimuth = 1200, .altitude = -450}),
           to_sample(QtTabletEvent{.x_tilt = 40.893, .y_tilt = 26.565}),
       }) {
    CHECK(is_tilt(sample, 40.893, 26.565));
  }
}

TEST_CASE("tilt has the right signs all round, and does not wrap") {
  CHECK(is_tilt(pen_at(150, 45), -40.893, 26.565));
  CHECK(is_tilt(pen_at(210, 45), -40.893, -26.565));
  CHECK(is_tilt(pen_at(330, 45), 40.893, -26.565));
  for (const double azimuth : {359.0, 1.0, -1.0}) CHECK(is_tilt(pen_at(azimuth, 45), 45, 0, 1.01));
  CHECK(is_tilt(pen_at(123, 90), 0, 0));
  CHECK(is_tilt(pen_at(90, 0), 0, 90));
  CHECK(is_tilt(pen_at(180, 0), -90, 0));
  CHECK(!is_finite(pen_at(unknown, 45).tilt.x));
}

TEST_CASE("pressure is scaled, times are milliseconds and y grows downward") {
  CHECK(to_sample(AppleTouch{.force = 1}).pressure == doctest::Approx(0.24));
  CHECK(to_sample(AppleTouch{.force = 3}).pressure == doctest::Approx(0.72));
  CHECK(to_sample(AppleTouch{.force = 4.17}).pressure == 1);
  CHECK(!is_finite(to_sample(AppleTouch{.force = 0, .maximum_possible_force = 0}).pressure));
  CHECK(to_sample(AppleTouch{.timestamp = 2.5}).t == 2500);
  CHECK(to_sample(AndroidMotion{.pressure = 1.5, .max_pressure = 2}).pressure == 0.75);
  CHECK(to_sample(WintabPacket{.normal_pressure = 2048, .max_pressure = 8192}).pressure == 0.25);
  CHECK(to_sample(WintabPacket{.y = 7}).y == -7);
  CHECK(to_sample(WintabPacket{.y = 7, .y_grows_upward = false}).y == 7);
}

TEST_CASE("a finished stroke has only the channels that were measured") {
  for (const Stroke& stroke :
       {stroke_pressed({0, 0, 0}), stroke_pressed({0.5, 0.5, 0.5}), stroke_pressed({0.5, 0.5, 0}),
        stroke_pressed({unknown, unknown, unknown})}) {
    CHECK(stroke.size() == 3);
    CHECK((stroke.pressure.empty() && stroke.t.empty() && stroke.tilt_x.empty()));
  }
  CHECK(stroke_pressed({unknown, 0.2, unknown, 0.5, 0}).pressure ==
        std::vector{0.2, 0.2, 0.2, 0.5, 0.0});
}

}  // namespace
}  // namespace ductus
