#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "ditto/annotate.hpp"
#include "ditto/ditto.hpp"
#include "ditto/resample.hpp"
#include "ditto/weights/paper.hpp"
#include "inks.hpp"
#include "support/allocations.hpp"

using namespace ditto::testing;
using ditto::Pace;
using ditto::PointKind;
using doctest::Approx;
using ductus::Ink;

namespace {

ditto::Timing timed(const Ink& ink, const ditto::Options& options = {},
                    ditto::Predictor& with = predictor()) {
  const auto timing = with.predict(ink, options);
  REQUIRE_MESSAGE(timing, timing.error().message);
  return *timing;
}

Approx within(double share, double of) { return Approx(of).epsilon(share).scale(0); }

void check_sane(const Ink& ink, const ditto::Timing& timing) {
  REQUIRE(timing.t.size() == ductus::InkView(ink).point_count());
  const auto finite = [](double value) { return ductus::is_finite(value) && value >= 0; };
  CHECK(std::ranges::all_of(timing.t, finite));
  CHECK(std::ranges::all_of(timing.speed, finite));
  for (std::size_t s = 0; s < ink.strokes.size(); ++s)
    CHECK(std::ranges::is_sorted(timing.t_of(s)));
  CHECK(timing.duration_ms == (timing.t.empty() ? 0 : std::ranges::max(timing.t)));
  if (!timing.t.empty()) CHECK(timing.t[0] == 0);
  if (timing.interval_ms) {
    CHECK(timing.interval_ms->low <= timing.duration_ms + 1e-3);
    CHECK(timing.interval_ms->high >= timing.duration_ms - 1e-3);
  }
}

const std::vector<Point> triangle{{50, 0}, {0, 87}, {100, 87}, {50, 0}};

}  // namespace

TEST_CASE("odd inks get sane times from both models, whatever their kind") {
  const std::vector<Ink> inks{
      {},
      {.strokes = {{}, {}}},
      {.strokes = {{.x = {3}, .y = {4}}}},
      {.strokes = {{.x = {3, 3, 3}, .y = {4, 4, 4}}}},
      {.strokes = {{}, {.x = {0}, .y = {0}, .simultaneous = true}, {}, {.x = {9}, .y = {9}}}},
      {.strokes = {{.x = {0, 5, 5, 5, 0, 0}, .y = {0, 0, 0, 0, 0, 0}}}},
      {.strokes = {{.x = {-1e100, 1e100}, .y = {0, 1}}, {.x = {0, 1e-300}, .y = {0, 0}}}},
      {.strokes = {{.x = {0, 1e-310, 2e-310}, .y = {0, 0, 1e-310}}}},
      hand_drawing()};
  for (const auto& model : {ditto::Model::builtin(), ditto::Model::paper()}) {
    ditto::Predictor with(model);
    for (const Ink& ink : inks) {
      for (const auto points : {PointKind::automatic, PointKind::sampled, PointKind::shape}) {
        const ditto::Timing timing = timed(ink, {.points = points}, with);
        check_sane(ink, timing);
        CHECK(timing.duration_ms < 10'000);
      }
      check_sane(ink, timed(ink, {.points = PointKind::clocked, .rate_hz = 100}, with));
    }
  }
}

TEST_CASE("100,000 points run in windows that leave no seam") {
  // Every lap is the same, so every lap should take the same time, wherever the windows fall.
  std::vector<Point> targets(6700);
  for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = 3.0 * triangle[i % 3];
  const Ink ink{.strokes = {hand_stroke(targets)}};
  REQUIRE(ink.strokes[0].size() > 100'000);
  for (const auto& model : {ditto::Model::builtin(), ditto::Model::paper()}) {
    ditto::Predictor with(model);
    const ditto::Timing timing = timed(ink, {}, with);
    check_sane(ink, timing);
    constexpr std::size_t lap = 45;
    std::vector<double> laps;
    for (std::size_t i = 10 * lap; i + 10 * lap < timing.t.size(); i += lap) {
      laps.push_back(timing.t[i + lap] - timing.t[i]);
    }
    CHECK(std::ranges::max(laps) < 1.15 * std::ranges::min(laps));
    CHECK(laps[0] == within(0.5, 750));
  }
}

TEST_CASE("bad ink and bad options are named, and leave the result alone") {
  ditto::Timing timing = timed(hand_drawing());
  const ditto::Timing before = timing;
  const auto error = [&](const Ink& ink, const ditto::Options& options) {
    return predictor().predict(ink, options, timing).error().message;
  };
  CHECK(error({.strokes = {{.x = {0, 1}, .y = {0, ductus::unknown}}}}, {}) ==
        "stroke 0, point 1: y is not a finite number");
  CHECK(error(polyline(triangle), {.rate_hz = 0}) == "the rate must be from 1 to 100000 Hz");
  CHECK(
      error(polyline(triangle), {.points = PointKind::clocked}).starts_with("clocked points need"));
  CHECK(error(hand_drawing(), {.points = PointKind::clocked, .rate_hz = 60, .duration_ms = 100})
            .starts_with("at that rate the strokes take"));
  CHECK(timing == before);
}

TEST_CASE("samples and shapes are told apart") {
  for (const double rate_hz : {60, 120, 240}) {
    CHECK(timed(hand_drawing(rate_hz)).points == PointKind::sampled);
  }
  CHECK(timed(scribble(700)).points == PointKind::sampled);
  for (const int parts : {1, 2, 10, 100, 5000}) {
    CAPTURE(parts);
    CHECK(timed(polyline(triangle, parts)).points == PointKind::shape);
    CHECK(timed(plot(circle, 16 * parts)).points == PointKind::shape);
  }
  const auto heart = [](double u) {
    const double a = 2 * std::numbers::pi * u;
    return Point(16 * std::pow(std::sin(a), 3),
                 5 * std::cos(2 * a) - 13 * std::cos(a) + 2 * std::cos(3 * a) + std::cos(4 * a));
  };
  for (const int segments : {32, 50, 200})
    CHECK(timed(plot(heart, segments)).points == PointKind::shape);
  Ink hatching;
  for (double x = 0; x < 100; ++x) hatching.strokes.push_back({.x = {x, x + 30}, .y = {0, 50}});
  CHECK(timed(hatching).points == PointKind::shape);

  Ink stated = hand_drawing();
  stated.points = PointKind::shape;
  CHECK(timed(stated).points == PointKind::shape);
  CHECK(timed(stated, {.points = PointKind::sampled}).points == PointKind::sampled);
}

TEST_CASE("a faster device does not make the hand seem slower") {
  for (const double rate_hz : {60, 120, 240}) {
    CAPTURE(rate_hz);
    Ink ink = hand_drawing(rate_hz);
    ink.strokes.resize(1);
    const double truth = ink.strokes[0].t.back() - ink.strokes[0].t.front();
    const ditto::Timing blind = timed(ink), told = timed(ink, {.rate_hz = rate_hz});
    CHECK(blind.duration_ms == within(0.4, truth));
    CHECK(told.duration_ms == within(0.05, truth));
    CHECK(told.interval_ms->high / told.interval_ms->low <
          blind.interval_ms->high / blind.interval_ms->low);
  }
}

TEST_CASE("moving the ink or changing its unit changes nothing") {
  for (const Ink& ink : {hand_drawing(), plot(circle, 40), polyline(triangle)}) {
    for (const double unit : {1e-6, 25.4 / 96, 1e5}) {
      Ink moved = ink;
      for (ductus::Stroke& stroke : moved.strokes) {
        for (double& x : stroke.x) x = unit * (x + 1e4);
        for (double& y : stroke.y) y = unit * (y - 333.3);
      }
      CHECK(timed(moved).duration_ms == within(1e-3, timed(ink).duration_ms));
      CHECK(timed(moved, {.seed = 3}).duration_ms ==
            within(1e-3, timed(ink, {.seed = 3}).duration_ms));
    }
  }
}

TEST_CASE("more anchor points on the same curve move the duration by under 2%") {
  const auto wave = [](double u) { return Point(100 * u, 25 * std::sin(9 * u)); };
  const auto spiral = [](double u) { return std::polar(15 + 35 * u, 10 * u); };
  for (const int segments : {48, 100, 333}) {
    CAPTURE(segments);
    CHECK(timed(plot(circle, segments)).duration_ms ==
          within(0.02, timed(plot(circle, 2000)).duration_ms));
    CHECK(timed(plot(wave, segments)).duration_ms ==
          within(0.02, timed(plot(wave, 2000)).duration_ms));
    CHECK(timed(plot(spiral, segments)).duration_ms ==
          within(0.02, timed(plot(spiral, 2000)).duration_ms));
    CHECK(timed(polyline(triangle, segments)).duration_ms ==
          within(0.002, timed(polyline(triangle)).duration_ms));
  }
}

TEST_CASE("a clean drawing takes what people take at a medium pace, and slows at corners") {
  const Ink ink = polyline(triangle, 10);
  const ditto::Timing timing = timed(ink);
  CHECK(timing.duration_ms == within(0.2, 1050));  // the median of the GDS triangles
  CHECK(timing.speed[15] > 1.3 * timing.speed[10]);
  CHECK(timed(ink, {.pace = Pace::medium}).duration_ms == within(0.05, timing.duration_ms));
  CHECK(timed(ink, {.pace = Pace::slow}).duration_ms > 1.3 * timing.duration_ms);
  CHECK(timed(ink, {.pace = Pace::fast}).duration_ms < 0.8 * timing.duration_ms);
}

TEST_CASE("a dot is a dot, whether it has one point or two") {
  const Ink one{.strokes = {{.x = {0, 0}, .y = {30, 100}}, {.x = {0}, .y = {0}}}};
  const Ink two{.strokes = {one.strokes[0], {.x = {0, 0}, .y = {0, 0}}}};
  CHECK(timed(one).duration_ms == timed(two).t[2]);
  CHECK_FALSE(predictor().predict(Ink{.strokes = {one.strokes[1]}}, {.duration_ms = 500}));
}

TEST_CASE("a performed shape keeps its duration, and speeds up between its anchors") {
  const auto frames = ditto::perform(predictor(), polyline({{0, 0}, {100, 0}}), 100);
  REQUIRE(frames);
  const ductus::Stroke& line = frames->strokes[0];
  CHECK(line.t.back() == within(1e-3, timed(polyline({{0, 0}, {100, 0}})).duration_ms));
  const std::size_t middle = line.size() / 2;
  CHECK(line.x[middle + 1] - line.x[middle] > 1.2 * (line.x[1] - line.x[0]));
}

TEST_CASE("a clock fixes the strokes, so only the gaps are predicted") {
  const Ink ink = hand_drawing(100);
  for (const ditto::Options& options :
       {ditto::Options{.points = PointKind::clocked},
        {.points = PointKind::clocked, .rate_hz = 100, .duration_ms = 3000},
        {.points = PointKind::clocked, .rate_hz = 100, .seed = 1}}) {
    const ditto::Timing timing = timed(ink, options);
    for (std::size_t s = 0; s < 3; ++s) {
      const auto t = timing.t_of(s);
      for (std::size_t i = 1; i < t.size(); ++i) CHECK(t[i] - t[i - 1] == within(2e-4, 10));
      if (s > 0) CHECK(t.front() > timing.t_of(s - 1).back() + 30);
    }
    if (options.duration_ms) CHECK(timing.duration_ms == 3000);
  }
}

TEST_CASE("fingers overlap, and the next stroke waits for all of them") {
  Ink ink = hand_drawing();
  ink.strokes[1].simultaneous = true;
  for (const auto& model : {ditto::Model::builtin(), ditto::Model::paper()}) {
    ditto::Predictor with(model);
    const ditto::Timing timing = timed(ink, {}, with);
    CHECK(timing.t_of(1).front() < timing.t_of(0).back());
    CHECK(timing.t_of(2).front() > std::max(timing.t_of(0).back(), timing.t_of(1).back()) + 30);
  }
}

TEST_CASE("a known duration keeps the profile") {
  const ditto::Timing free = timed(hand_drawing()),
                      fitted = timed(hand_drawing(), {.duration_ms = 900});
  CHECK(fitted.duration_ms == 900);
  CHECK(fitted.interval_ms == ditto::Interval{900, 900});
  CHECK(fitted.t[30] / 900 == within(1e-4, free.t[30] / free.duration_ms));
}

TEST_CASE("seeded performances repeat, differ, and fill the interval") {
  const Ink ink = polyline(triangle);
  CHECK(timed(ink, {.seed = 7}) == timed(ink, {.seed = 7}));
  CHECK(timed(ink, {.duration_ms = 900, .seed = 7}).t !=
        timed(ink, {.duration_ms = 900, .seed = 8}).t);
  int inside = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const ditto::Timing timing = timed(ink, {.seed = seed});
    inside += timing.interval_ms->low < timing.duration_ms &&
              timing.duration_ms < timing.interval_ms->high;
  }
  CHECK(inside == within(0.08, 400));
}

TEST_CASE("a batch gives each ink exactly what it gets alone") {
  std::vector<Ink> inks{
      polyline(triangle), {.strokes = {{.x = {1}}}}, hand_drawing(), scribble(50)};
  for (unsigned seed = 0; seed < 80; ++seed) inks.push_back(scribble(1 + seed % 9, seed));
  const std::vector<ductus::InkView> views(inks.begin(), inks.end());
  std::vector<ditto::Timing> timings(inks.size());
  std::vector<ductus::Result<>> results(inks.size());
  predictor().predict(views, {.seed = 5}, timings, results);
  CHECK_FALSE(results[1]);
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (i != 1) CHECK(timings[i] == timed(inks[i], {.seed = 5}));
  }
}

TEST_CASE("a warmed-up prediction allocates nothing") {
  for (const auto& model : {ditto::Model::builtin(), ditto::Model::paper()}) {
    ditto::Predictor with(model);
    ditto::Timing timing;
    for (const Ink& ink : {scribble(60), hand_drawing(), plot(circle, 50)}) {
      const auto predict = [&] {
        return bool(with.predict(ink, {.seed = 1, .smooth_speed = true}, timing));
      };
      REQUIRE(predict());
      CHECK(ductus::testing::allocations_in(predict) == 0);
    }
  }
}

TEST_CASE("nor does a shorter ink, though it runs in one window where the first ran in several") {
  for (const int points : {261, 512, 1000}) {
    ditto::Predictor with(ditto::Model::builtin());
    ditto::Timing timing;
    const ditto::Options options{.points = ductus::PointKind::sampled};
    REQUIRE(with.predict(plot(circle, points), options, timing));
    const Ink shorter = plot(circle, 254);
    const auto predict = [&] { return bool(with.predict(shorter, options, timing)); };
    CHECK(ductus::testing::allocations_in(predict) == 0);
  }
}

TEST_CASE("annotating keeps what was recorded, through a second timing too") {
  Ink ink = hand_drawing();
  const std::vector<double> recorded = ink.strokes[1].t;
  const ditto::Timing timing = timed(ink);
  ditto::annotate(ink, timing);
  ditto::annotate(ink, timing);
  CHECK(ink.strokes[1].recorded_t == recorded);
  CHECK(std::ranges::equal(ink.strokes[1].t, timing.t_of(1)));
  CHECK(ink.strokes[1].estimated == std::vector<std::uint8_t>(recorded.size(), 1));
  CHECK(ink.points == PointKind::sampled);
  CHECK(ink.fields.get("duration_ms") == ductus::to_text(timing.duration_ms));
}
