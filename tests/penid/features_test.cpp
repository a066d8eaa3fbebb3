#include "penid/features.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "penid/team.hpp"

namespace ductus::testing {
namespace {

using penid::Channels;

TEST_CASE("the paper's features are those of its figure 3") {
  const Stroke stroke{.x = {0, 3, 9, 9, 9, 9},
                      .y = {0, 4, 12, 13, 15, 15},
                      .t = {0, 10, 20, 30, 40, 50},
                      .pressure = {0.1, 0.3, 0.5, 0.5, 0.7, 0.9},
                      .tilt_x = {10, 10, 20, 20, 30, 30},
                      .tilt_y = {-1, 1, -1, 1, -1, 1}};
  const double expected[] = {1, 0, 8.16497, 20, 0.258199, 0.5, 30,  10,  1,   -1,   0.1, 0.9,
                             0, 0, 0,       10, 20,       30,  0.2, 0.5, 0.8, 0.36, 0,   1};
  const auto features = *penid::paper_features(stroke);
  for (std::size_t i = 0; i < features.size(); ++i) {
    CAPTURE(i);
    CHECK(features[i] == doctest::Approx(expected[i]));
  }
}

TEST_CASE("travel under a repeated timestamp counts towards the next tick") {
  const Stroke stroke{.x = {0, 4, 10, 30}, .y = {0, 0, 0, 0}, .t = {0, 0, 10, 20}};
  const auto features = *penid::paper_features(stroke);
  CHECK(features[21] == 1.5F);
  CHECK(features[22] == 1);
  CHECK(features[23] == 2);
}

TEST_CASE("a stroke of one, two or three points has features in every third") {
  for (const std::size_t points : {1U, 2U, 3U}) {
    const std::vector<double> same(points, 0.25);
    const Stroke dot{same, same, same, same, same, same};
    const auto features = *penid::paper_features(dot);
    CHECK(std::count(features.begin(), features.end(), 0.25F) == 18);
    CHECK(std::count(features.begin(), features.end(), 0.0F) == 6);
    CHECK(is_finite(team().identify(dot)->novelty));
  }
}

TEST_CASE("each method fills its own count of features") {
  CHECK(penid::detail::list_features(penid::Method::paper).size() == penid::paper_feature_count);
  CHECK(penid::detail::list_features(penid::Method::learned).size() ==
        penid::detail::style_feature_count);
}

TEST_CASE("only real readings count as channels") {
  Stroke stroke = team_page().strokes[0];
  Channels expected = Channels::all;
  const std::size_t points = stroke.size();
  SUBCASE("a pen") {}
  SUBCASE("a mouse") {
    for (const double constant : {0.0, 0.5, 1.0}) {
      stroke.pressure.assign(points, constant);
      CHECK(penid::channels_of(stroke) == (Channels::time | Channels::tilt));
    }
    stroke.tilt_x.assign(points, 0);
    stroke.tilt_y.assign(points, 0);
    stroke.pressure.back() = 0;
    expected = Channels::time;
  }
  SUBCASE("an estimated time") {
    stroke.estimated.assign(points, 0);
    stroke.estimated[3] = 1;
    expected = Channels::pressure | Channels::tilt;
  }
  SUBCASE("a clock that stands still") {
    stroke.t.assign(points, 0);
    expected = Channels::pressure | Channels::tilt;
  }
  SUBCASE("a clock that runs back, or leaps") {
    for (const double wrong : {-500.0, 1.8e12}) {
      stroke.t.back() = wrong;
      CHECK(penid::channels_of(stroke) == (Channels::pressure | Channels::tilt));
    }
    stroke.t.back() = stroke.t[points - 2] - 1;  // mere jitter
  }
  CHECK(penid::channels_of(stroke) == expected);
}

TEST_CASE("a last sample of pressure 0 is the pen lifting") {
  const Stroke& stroke = team_page().strokes[0];
  Stroke lifted = stroke;
  for (auto* channel : {&lifted.x, &lifted.y, &lifted.pressure, &lifted.tilt_x, &lifted.tilt_y}) {
    channel->push_back(0);
  }
  lifted.t.push_back(9000);
  CHECK(*penid::paper_features(lifted) == *penid::paper_features(stroke));
  CHECK(team().identify(lifted)->novelty == team().identify(stroke)->novelty);
}

}  // namespace
}  // namespace ductus::testing
