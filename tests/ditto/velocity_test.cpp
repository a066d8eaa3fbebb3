#include "ditto/velocity.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "ditto/resample.hpp"

TEST_CASE("speeds are finite when a coarse clock repeats itself") {
  const ductus::Stroke stroke{.x = {0, 3, 6, 10}, .y = {0, 4, 8, 11}, .t = {0, 0, 8, 18}};
  std::vector<double> speed(4);
  ditto::write_speeds(stroke, stroke.t, speed);
  CHECK(speed == std::vector{10 / 8.0, 10 / 8.0, 10 / 18.0, 5 / 10.0});
  ditto::write_speeds(stroke, std::vector<double>(4, 7), speed);
  CHECK(speed == std::vector<double>(4, 0));
}

TEST_CASE("smoothing is Savitzky-Golay of 21 points and order 2") {
  std::vector<double> spike(61, 1);
  spike[30] += 3059;
  ditto::smooth(spike);
  CHECK(spike[30] == doctest::Approx(1 + 329));  // the published weights are 329, 324, ... / 3059
  CHECK(spike[31] == doctest::Approx(1 + 324));
  CHECK(spike[41] == doctest::Approx(1));
  for (const int size : {4, 9, 21, 40}) {
    std::vector<double> parabola;
    parabola.reserve(40);
    for (int i = 0; i < size; ++i) parabola.push_back(500 - (i - 17) * (i - 17));
    std::vector<double> smoothed = parabola;
    ditto::smooth(smoothed);
    for (std::size_t i = 0; i < parabola.size(); ++i)
      CHECK(smoothed[i] == doctest::Approx(parabola[i]));
  }
}

TEST_CASE("resampling puts a point at each tick and at pen-up") {
  const ductus::Ink ink{
      .strokes = {{.x = {0, 20, 20}, .y = {0, 0, 10}, .t = {100, 120, 125}, .pressure = {0, 1, 1}},
                  {.x = {5}, .y = {5}, .t = {300}}}};
  const auto out = ditto::resample(ink, 100);
  REQUIRE(out);
  CHECK(out->strokes[0].t == std::vector<double>{100, 110, 120, 125});
  CHECK(out->strokes[0].x == std::vector<double>{0, 10, 20, 20});
  CHECK(out->strokes[0].y == std::vector<double>{0, 0, 0, 10});
  CHECK(out->strokes[0].pressure == std::vector<double>{0, 0.5, 1, 1});
  CHECK(out->strokes[1].t == std::vector<double>{300});
  CHECK(ditto::resample({.strokes = {{.x = {0}, .y = {0}}}}, 60).error().message ==
        "stroke 0: resampling needs every time, in order");
  CHECK_FALSE(ditto::resample({.strokes = {{.x = {0, 1}, .y = {0, 1}, .t = {0, 1e12}}}}, 60));
}
