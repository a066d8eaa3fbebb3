#include "penid/tracker.hpp"

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "penid/team.hpp"
#include "support/allocations.hpp"

namespace ductus::testing {
namespace {

PenSample point_of(const Stroke& stroke, std::size_t i) {
  return {stroke.x[i],
          stroke.y[i],
          stroke.t[i],
          stroke.pressure[i],
          {stroke.tilt_x[i], stroke.tilt_y[i]}};
}

penid::Tracked track(penid::Tracker& tracker, const Stroke& stroke) {
  for (std::size_t i = 0; i < stroke.size(); ++i)
    static_cast<void>(tracker.add(7, point_of(stroke, i)));
  return *tracker.finish(7);
}

TEST_CASE("two pens at once get a provisional writer, then what identify gives") {
  const Ink page = scribbled_page({ann, bob}, 2, 30);
  penid::Tracker tracker(team());
  for (std::size_t i = 0; i < 100; ++i) {
    for (const std::int64_t pen : {0, 1}) {
      const Stroke& stroke = page.strokes[static_cast<std::size_t>(pen)];
      if (i < stroke.size()) REQUIRE(tracker.add(pen, point_of(stroke, i)));
      if (i == 10) CHECK(tracker.provisional(pen)->writer.value_or("") == stroke.writer);
    }
  }
  CHECK(tracker.finish(1)->novelty == team().identify(page.strokes[1])->novelty);
  CHECK(tracker.finish(0)->novelty == team().identify(page.strokes[0])->novelty);
  CHECK(fails_with(tracker.finish(0), "pointer 0 is not down"));
}

TEST_CASE("tracking allocates nothing, however long the stroke") {
  const Ink page = scribbled_page({ann, stranger}, 40, 31, 10);
  penid::Tracker tracker(team(), {.context = true});
  CHECK(
      allocations_in([&] {
        for (const Stroke& stroke : page.strokes) track(tracker, stroke);
        for (int i = 0; i < 20000; ++i) {
          static_cast<void>(tracker.add(1, {0.1 * i, 0, 8.0 * i, 0.3 + 0.01 * (i % 7), {28, -12}}));
          if (i % 1000 == 0) static_cast<void>(tracker.provisional(1));
        }
        static_cast<void>(tracker.finish(1));
      }) == 0);
}

TEST_CASE("nor does it for a finger, or a pen that lacks any channel") {
  penid::Tracker tracker(enrolled(scribbled_page({ann, bob}, 10, 35)));
  CHECK(allocations_in([&] {
          for (const double time : {unknown, 0.0}) {
            for (const double pressure : {unknown, 0.3}) {
              for (const double tilt : {unknown, 20.0}) {
                static_cast<void>(tracker.add(1, {0, 0, time, pressure, {tilt, tilt}}));
                static_cast<void>(tracker.finish(1));
              }
            }
          }
        }) == 0);
}

TEST_CASE("a reading that one event lacks does not cost the stroke its channel") {
  Stroke stroke = scribbled_page({ann}, 1, 36).strokes[0];
  stroke.pressure[0] = stroke.pressure[5] = stroke.tilt_x.back() = unknown;
  penid::Tracker tracker(team());
  const penid::Tracked tracked = track(tracker, stroke);
  finish_stroke(stroke);
  CHECK(tracked.channels == penid::Channels::all);
  CHECK(tracked.novelty == team().identify(stroke)->novelty);
}

TEST_CASE("a long stroke keeps evenly spaced points, and its last") {
  penid::detail::LiveStroke live;
  for (int i = 0; i <= 9001; ++i) live.add({1.0 * i, 0, 0, unknown, 0, 0});
  const StrokeView stroke = live.view();
  REQUIRE(stroke.size() == 1127);
  for (std::size_t i = 0; i + 1 < stroke.size(); ++i)
    REQUIRE(stroke.x[i] == 8.0 * static_cast<double>(i));
  CHECK(stroke.x.back() == 9001);
  CHECK(stroke.pressure.empty());
}

TEST_CASE("repeated strangers become newcomers with stable numbers") {
  const Hand first{"first", -5, -35, 0.2, 1.6};
  const Hand second{"second", 50, 45, 0.9, 0.08};
  penid::Tracker tracker(team());
  std::map<std::string, std::multiset<std::size_t>> numbers;
  for (const Stroke& stroke : scribbled_page({ann, first, bob, second}, 160, 32, 10).strokes) {
    const penid::Tracked tracked = track(tracker, stroke);
    if (tracked.newcomer) numbers[stroke.writer].insert(*tracked.newcomer);
    CHECK_FALSE((tracked.newcomer && tracked.writer));
  }
  CHECK(tracker.newcomer_count() == 2);
  CHECK(numbers.size() == 2);
  CHECK(numbers["first"].count(0) >= 33);
  CHECK(numbers["second"].count(1) >= 33);
}

TEST_CASE("the tracker refuses a bad point and one pointer too many") {
  penid::Tracker tracker(team(), {.max_pointers = 1});
  CHECK(fails_with(tracker.add(1, {unknown, 0}), "not a finite number"));
  REQUIRE(tracker.add(1, {0, 0}));
  CHECK(tracker.provisional(1)->channels == penid::Channels::none);
  CHECK(fails_with(tracker.add(2, {0, 0}), "too many pointers"));
  tracker.cancel(1);
  CHECK(tracker.add(2, {0, 0}));
}

TEST_CASE("live context corrects doubtful strokes") {
  const penid::Profile& profile = twins_profile();
  const Ink page = scribbled_page(twins, 400, 34, 20);
  penid::Tracker tracker(profile, {.closed_set = true, .context = true});
  double errors = 0;
  for (const Stroke& stroke : page.strokes) {
    errors += track(tracker, stroke).writer.value_or("") != stroke.writer ? 1.0 / 400 : 0;
  }
  CHECK(errors < 0.9 * (1 - share_right(profile, page)));
}

}  // namespace
}  // namespace ductus::testing
