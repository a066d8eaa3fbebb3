#include "ditto/repair.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "inks.hpp"

using namespace ditto::testing;
using ductus::unknown;

namespace {

using Times = std::vector<std::vector<double>>;

ductus::Ink ink_with(const Times& times) {
  ductus::Ink ink;
  for (const std::vector<double>& t : times) {
    ductus::Stroke& stroke = ink.strokes.emplace_back();
    for (std::size_t i = 0; i < t.size(); ++i) {
      stroke.x.push_back(static_cast<double>(i * (i + 3)));
      stroke.y.push_back(static_cast<double>(20 * ink.strokes.size() + i));
    }
    stroke.t = t;
  }
  return ink;
}

/// Repairs, checks every promise, and draws the marks: `.` is kept, `e` is estimated.
std::string mend_and_draw(ductus::Ink& ink) {
  const ductus::Ink before = ink;
  REQUIRE(ditto::repair(predictor(), ink));
  std::string marks;
  double pen_up = -1e300;
  for (std::size_t s = 0; s < ink.strokes.size(); ++s) {
    const ductus::Stroke &stroke = ink.strokes[s], &old = before.strokes[s];
    REQUIRE(stroke.t.size() == stroke.size());
    CHECK(std::ranges::is_sorted(stroke.t));
    if (!stroke.simultaneous && stroke.size() > 0) {
      CHECK(stroke.t.front() >= pen_up);
      pen_up = stroke.t.back();
    }
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      const bool kept = ductus::StrokeView(stroke).has_recorded_time(i);
      CHECK(ductus::is_finite(stroke.t[i]));
      if (ductus::StrokeView(old).has_recorded_time(i)) {
        CHECK((kept ? stroke.t : stroke.recorded_t).at(i) == old.t[i]);
      }
      marks += kept ? '.' : 'e';
    }
    if (s + 1 < ink.strokes.size()) marks += ' ';
  }
  ductus::Ink again = ink;
  CHECK(ditto::repair(predictor(), again)->empty());
  for (std::size_t s = 0; s < ink.strokes.size(); ++s)
    CHECK(again.strokes[s].t == ink.strokes[s].t);
  return marks;
}

std::string marks_for(const Times& times) {
  ductus::Ink ink = ink_with(times);
  return mend_and_draw(ink);
}

}  // namespace

TEST_CASE("only the faulty times are estimated") {
  CHECK(marks_for({{1523730547109, 1523730547117}, {1523730547400}}) == ".. .");
  CHECK(marks_for({{unknown, 10, unknown, unknown, 40, unknown}, {300, 310}}) == "e.ee.e ..");
  CHECK(marks_for({{0, 0, 16, 16, 16, 31, 31}}) == ".e.ee.e");
  CHECK(marks_for({{0, 10, 20, 15, 40}}) == "...e.");
  CHECK(marks_for({{0, 10, 9999, 30, 40}}) == "..e..");
  CHECK(marks_for({{0, 10, 20, 9999, 40}}) == "...e.");
  CHECK(marks_for({{900, 910, 920, 0, 10, 20, 960, 970}}) == "...eee..");
  CHECK(marks_for({{0, 10, 20, 99999}, {300, 310, 320}}) == "...e ...");
  CHECK(marks_for({{0, 10, 20}, {0, 310, 320}}) == "... e..");
  CHECK(marks_for({{0, 16, 31}, {31, 47, 62}}) == "... e..");
  CHECK(marks_for({{0, 0, 0}, {0, 0}}) == ".ee ee");
  CHECK(marks_for({{unknown, unknown}, {}, {unknown}}) == "ee  e");
}

TEST_CASE("a restarted clock keeps its intervals and gets a gap") {
  ductus::Ink ink = ink_with({{0, 8, 16, 25}, {0, 7, 19}, {0}, {0, 9}});
  CHECK(mend_and_draw(ink) == ".... eee e ee");
  const std::vector<double>& t = ink.strokes[1].t;
  CHECK(t[0] > 25 + 20);
  CHECK(t[1] - t[0] == 7);
  CHECK(t[2] - t[0] == 19);

  CHECK(marks_for({{0}, {0, 8, 16}}) == ". eee");
  CHECK(marks_for({{5000, 5010, 5020}, {0, 10, 20}, {5900, 5910}}) == "... eee ..");

  ink = ink_with({{65510, 65520, 65530, 4, 14, 24, 35}, {400, 410}});
  CHECK(mend_and_draw(ink) == "...eeee ee");
  CHECK(ink.strokes[1].t[0] - ink.strokes[0].t[3] == doctest::Approx(396).epsilon(1e-12));
}

TEST_CASE("strokes that leap ahead are moved back, and the good ones after them stay") {
  CHECK(marks_for({{0, 16, 32}, {9e6, 9e6 + 16, 9e6 + 32}, {600, 616}, {900, 916}}) ==
        "... eee .. ..");
  CHECK(marks_for({{0, 16, 32, 48, 9e5, 9e5 + 16, 9e5 + 32}, {400, 416}}) == "....eee ..");
}

TEST_CASE("a repeated time stays near its reading when a pause follows") {
  ductus::Ink ink = ink_with({{0, 16, 32, 48, 64, 64, 64, 3064, 3080}});
  CHECK(mend_and_draw(ink) == ".....ee..");
  CHECK(ink.strokes[0].t[6] < 130);
}

TEST_CASE("two people may draw at once") {
  ductus::Ink ink = ink_with({{0, 40, 80, 120, 160, 200}, {70, 110, 150, 230}, {500, 516}});
  CHECK(ditto::repair(predictor(), ink)->empty());
}

TEST_CASE("fingers may overlap, and follow the stroke that they joined") {
  ductus::Ink ink = ink_with({{900, 910, 920, 930}, {905, 915, 925, 960}, {1200, 1210}});
  ink.strokes[1].simultaneous = true;
  CHECK(mend_and_draw(ink) == ".... .... ..");
  ink.strokes[1].t = {0, 10, 20, 55};
  CHECK(mend_and_draw(ink) == ".... eeee ..");
  CHECK(ink.strokes[1].t == std::vector<double>{900, 910, 920, 955});

  ink = ink_with({{unknown, unknown}, {1e6, 1e6 + 9}});
  ink.strokes[1].simultaneous = true;
  CHECK(mend_and_draw(ink) == "ee ..");
  CHECK(ink.strokes[0].t[0] == 1e6);
}

TEST_CASE("a hole follows a steady clock, or the hand where the clock is not steady") {
  ductus::Ink steady = hand_drawing(100);
  const std::vector<double> truth = steady.strokes[0].t;
  std::fill(steady.strokes[0].t.begin() + 15, steady.strokes[0].t.end() - 15, unknown);
  mend_and_draw(steady);
  CHECK(steady.strokes[0].t == truth);

  // This device reports only moves of 6 pixels or more, so it falls silent at the corners.
  const ductus::Stroke all = hand_drawing(240).strokes[0];
  ductus::Stroke events{.x = {all.x[0]}, .y = {all.y[0]}, .t = {all.t[0]}};
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (std::hypot(all.x[i] - events.x.back(), all.y[i] - events.y.back()) < 6) continue;
    events.x.push_back(all.x[i]);
    events.y.push_back(all.y[i]);
    events.t.push_back(all.t[i]);
  }
  ductus::Ink holed{.strokes = {events}};
  const std::size_t from = 10, to = events.size() - 10;
  std::fill(holed.strokes[0].t.data() + from + 1, holed.strokes[0].t.data() + to, unknown);
  mend_and_draw(holed);
  const auto longest_wait = [&](const std::vector<double>& t) {
    std::vector<double> waits(t.size());
    std::adjacent_difference(t.data() + from, t.data() + to / 2, waits.data() + from);
    const auto longest = std::max_element(waits.data() + from + 1, waits.data() + to / 2);
    CHECK(*longest > 2 * waits[from + 3]);
    return longest - waits.data();
  };
  CHECK(std::abs(longest_wait(holed.strokes[0].t) - longest_wait(events.t)) <= 1);
}

TEST_CASE("any mixture of faults is mended once and for all") {
  std::mt19937 random(11);
  for (int round = 0; round < 1500; ++round) {
    CAPTURE(round);
    Times times(1 + random() % 4);
    double now = 1000.0 * static_cast<double>(random() % 3);
    for (std::vector<double>& t : times) {
      now = random() % 3 == 0 ? 0 : now + 200;
      for (auto left = random() % 9; left > 0; --left) {
        now += 8.0 * static_cast<double>(random() % 3);
        const auto luck = random() % 10;
        t.push_back(luck == 0 ? unknown : luck == 1 ? static_cast<double>(random() % 3000) : now);
      }
    }
    ductus::Ink ink = ink_with(times);
    for (ductus::Stroke& stroke : ink.strokes) stroke.simultaneous = random() % 5 == 0;
    mend_and_draw(ink);
  }
}

TEST_CASE("a check names the faults, and what is merely implausible") {
  const auto messages = [](const ductus::Ink& ink) {
    std::string all;
    const auto findings = ditto::check_times(predictor(), ink);
    for (const ditto::Finding& finding : *findings) all += finding.message + "\n";
    return all;
  };
  CHECK(messages(hand_drawing()).empty());
  CHECK(messages(ink_with({{0, 0, 16, 16, unknown, 47}})) ==
        "stroke 0, point 1: 2 times are repeated by a coarse clock\n"
        "stroke 0, point 4: 1 time is missing\n");
  CHECK(messages(ink_with({{0, 16, 32, 48, 64}, {600'064}})) ==
        "stroke 1, point 0: implausible: a pause of 600 s\n");
  for (const auto& [factor, unit] : {std::pair{1e-3, "be seconds"}, {1e3, "be microseconds"}}) {
    ductus::Ink ink = hand_drawing();
    for (ductus::Stroke& stroke : ink.strokes) {
      for (double& t : stroke.t) t *= factor;
    }
    CHECK(messages(ink).find(unit) != std::string::npos);
    CHECK(ditto::repair(predictor(), ink)->empty());
  }
}
