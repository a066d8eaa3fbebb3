#include "penid/profile.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "penid/team.hpp"
#include "support/allocations.hpp"

namespace ductus::testing {
namespace {

using penid::Channels;

Ink as_from_a_mouse(Ink page) {
  for (Stroke& stroke : page.strokes) {
    stroke.pressure.assign(stroke.size(), 0.5);
    stroke.tilt_x.assign(stroke.size(), 0);
    stroke.tilt_y.assign(stroke.size(), 0);
  }
  return page;
}

TEST_CASE("both methods name members, and call a stranger unknown") {
  const Ink members = scribbled_page({ann, bob, cy}, 150, 2);
  const Ink visitor = scribbled_page({stranger}, 50, 3);
  for (const auto& profile : {team(), enrolled(team_page(), {penid::Method::paper})}) {
    CHECK(share_right(profile, members) > 0.98);
    CHECK(share_right(profile, members, {}) > 0.85);
    CHECK(share_right(profile, visitor, {}) > 0.95);
    CHECK(share_right(profile, visitor, {.closed_set = true}) == 0);
  }
}

TEST_CASE("one enrolled writer is told from a stranger") {
  const auto profile = enrolled(scribbled_page({ann}, 20, 4));
  CHECK(share_right(profile, scribbled_page({ann, stranger}, 100, 5), {}) > 0.85);
}

TEST_CASE("a few strokes a writer are enough to enrol") {
  const Ink one_each = scribbled_page({ann, bob}, 2, 6);
  CHECK(share_right(enrolled(one_each), one_each) == 1);
  const auto profile = enrolled(scribbled_page({ann, bob}, 10, 6));
  CHECK(share_right(profile, scribbled_page({ann, bob}, 100, 7)) > 0.9);
}

TEST_CASE("confidence matches accuracy on another day, where writers overlap") {
  auto hands = crowd(30, 8);
  const auto profile = enrolled(scribbled_page(hands, 900, 9));
  ductus::detail::Random next_day(1);
  for (Hand& hand : hands) {
    hand.tilt_x += 3 * next_day.normal();
    hand.tilt_y += 3 * next_day.normal();
    hand.pressure *= 1 + 0.1 * next_day.normal();
    hand.speed *= 1 + 0.2 * next_day.normal();
  }
  const Ink page = scribbled_page(hands, 900, 10);
  double confidence = 0;
  for (const Stroke& stroke : page.strokes)
    confidence += profile.identify(stroke)->confidence / 900;
  const double accuracy = share_right(profile, page);
  CHECK(accuracy > 0.4);
  CHECK(std::abs(confidence - accuracy) < 0.15);
}

TEST_CASE("a writer with few strokes is not drowned out") {
  Ink page = scribbled_page({bob}, 600, 11);
  for (const Stroke& stroke : scribbled_page({ann}, 4, 12).strokes) page.strokes.push_back(stroke);
  CHECK(share_right(enrolled(page), scribbled_page({ann}, 50, 13)) > 0.95);
}

TEST_CASE("nor is one whose hand is like a busy writer's") {
  Ink page = scribbled_page({twins[0]}, 400, 21);
  for (const Stroke& stroke : scribbled_page({twins[1]}, 12, 22).strokes) {
    page.strokes.push_back(stroke);
  }
  const auto profile = enrolled(page);
  CHECK(share_right(profile, scribbled_page({twins[1]}, 200, 23)) > 0.5);
  CHECK(share_right(profile, scribbled_page({twins[0]}, 200, 24)) > 0.9);
}

TEST_CASE("enrolling the same strokes twice changes no answer") {
  penid::Profile twice = team();
  REQUIRE(twice.add(penid::labelled_strokes({&team_page(), 1})));
  const Stroke stroke = scribbled_page({bob}, 1, 25).strokes[0];
  CHECK(twice.identify(stroke)->novelty == team().identify(stroke)->novelty);
}

TEST_CASE("the smallest profiles do not give a stranger a name") {
  const Ink visitor = scribbled_page({stranger}, 20, 26);
  CHECK(share_right(enrolled(scribbled_page({ann}, 1, 27)), visitor, {}) == 1);
  for (const std::size_t strokes : {2U, 4U, 6U}) {
    CAPTURE(strokes);
    CHECK(share_right(enrolled(scribbled_page({ann, bob}, strokes, 27)), visitor, {}) > 0.9);
  }
}

TEST_CASE("the answer depends on neither place nor clock, and survives half the rate") {
  const Ink page = scribbled_page({ann, bob, cy}, 60, 14);
  Ink moved = page;
  Ink halved = page;
  for (std::size_t i = 0; i < page.strokes.size(); ++i) {
    for (double& x : moved.strokes[i].x) x += 5000;
    for (double& t : moved.strokes[i].t) t += 1.8e12;
    CHECK(team().identify(moved.strokes[i])->novelty ==
          doctest::Approx(team().identify(page.strokes[i])->novelty).epsilon(1e-3));
    penid::detail::unpack(penid::detail::make_sample({page.strokes[i], Channels::all}, 0),
                          halved.strokes[i], 0, 2);
  }
  CHECK(share_right(team(), halved) > 0.95);
}

TEST_CASE("a stroke that lacks channels is judged on the rest") {
  const Ink page = as_from_a_mouse(scribbled_page({ann, bob, cy}, 90, 15));
  CHECK(team().identify(page.strokes[0])->channels == Channels::time);
  CHECK(share_right(team(), page) > 0.9);
  CHECK(enrolled(as_from_a_mouse(team_page())).channels() == Channels::time);

  const auto paper = enrolled(team_page(), {penid::Method::paper});
  const Stroke bare{.x = {0, 1}, .y = {0, 1}};
  CHECK(fails_with(paper.identify(bare), "needs time, pressure or tilt"));
}

TEST_CASE("a channel that never varies, or that one writer lacks, is not used") {
  Ink page = team_page();
  for (Stroke& stroke : page.strokes) {
    stroke.tilt_x.assign(stroke.size(), 30);
    stroke.tilt_y.assign(stroke.size(), 0);
    if (stroke.writer == "cy") stroke.pressure.clear();
  }
  CHECK(enrolled(page, {penid::Method::paper}).channels() == Channels::time);
}

TEST_CASE("bad strokes are refused with the reason, and extreme ones stay finite") {
  CHECK(fails_with(team().identify(Stroke{}), "no points"));
  CHECK(fails_with(team().identify(Stroke{.x = {0, unknown}, .y = {0, 0}}), "point 1"));
  CHECK(fails_with(penid::Profile().identify(team_page().strokes[0]), "nobody is enrolled"));
  CHECK(fails_with(penid::enroll(std::vector<Ink>(1)), "nobody to enrol"));

  const std::vector<double> wild{-1e100, 1e100, 1e-300, 1e100};
  Ink page = scribbled_page({ann, bob}, 8, 16);
  page.strokes.push_back({wild, wild, wild, wild, wild, wild});
  page.strokes.back().writer = "ann";
  for (const auto& profile : {team(), enrolled(page)}) {
    const auto identity = *profile.identify(page.strokes.back());
    CHECK(is_finite(identity.novelty));
    CHECK(is_finite(identity.confidence));
    CHECK(penid::Profile::from_bytes(profile.to_bytes()));
  }
}

TEST_CASE("identifying allocates nothing, and threads agree") {
  const Stroke& stroke = team_page().strokes[0];
  const auto profile = *penid::Profile::from_bytes(team().to_bytes());
  CHECK(allocations_in([&] { static_cast<void>(profile.identify(stroke)); }) == 0);

  Stroke untilted = stroke;  // so that the threads race to learn its metric
  untilted.tilt_x.clear();
  std::vector<double> novelties(4);
  std::vector<std::thread> threads;
  threads.reserve(novelties.size());
  for (double& novelty : novelties) {
    threads.emplace_back([&] { novelty = profile.identify(untilted)->novelty; });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(std::count(novelties.begin(), novelties.end(), profile.identify(untilted)->novelty) == 4);
}

TEST_CASE("each edit gives the profile that enrolment would") {
  penid::Profile edited = team();
  Ink page = team_page();
  const auto give = [&](const std::string& writer, const std::string& name) {
    for (Stroke& stroke : page.strokes)
      stroke.writer = stroke.writer == writer ? name : stroke.writer;
  };
  SUBCASE("forget") {
    REQUIRE(edited.forget("bob"));
    give("bob", "");
  }
  SUBCASE("rename") {
    REQUIRE(edited.rename("ann", "zoe"));
    give("ann", "zoe");
  }
  SUBCASE("merge") {
    REQUIRE(edited.merge("ann", "cy"));
    give("ann", "cy");
  }
  SUBCASE("correct") {
    page.strokes[0].writer = "bob";
    REQUIRE(edited.correct(std::vector<penid::LabelledStroke>{{"bob", page.strokes[0]}}));
    CHECK(edited.stroke_count("bob") == 61);
  }
  SUBCASE("add") {
    page.strokes.push_back(scribbled_page({{"al", 0, 40, 0.9, 1}}, 1, 17).strokes[0]);
    REQUIRE(edited.add(std::vector<penid::LabelledStroke>{{"al", page.strokes.back()}}));
  }
  std::reverse(page.strokes.begin(), page.strokes.end());
  CHECK((edited.to_bytes() == enrolled(page).to_bytes()));
  CHECK(team().stroke_count("bob") == 60);
}

TEST_CASE("an edit that fails changes nothing") {
  penid::Profile profile = team();
  CHECK(fails_with(profile.forget("dee"), "\"dee\" is not enrolled"));
  CHECK(fails_with(profile.merge("ann", "dee"), "\"dee\" is not enrolled"));
  CHECK(fails_with(profile.rename("ann", "bob"), "merge"));
  CHECK(fails_with(profile.rename("ann", ""), "empty"));
  const Ink many = scribbled_page(crowd(penid::max_writers, 18), penid::max_writers, 19);
  CHECK(fails_with(profile.add(penid::labelled_strokes({&many, 1})), "at most 256 writers"));
  CHECK((profile.to_bytes() == team().to_bytes()));
}

TEST_CASE("the last writer can be forgotten") {
  auto profile = enrolled(scribbled_page({ann}, 5, 20), {penid::Method::paper});
  REQUIRE(profile.forget("ann"));
  CHECK((profile.to_bytes() == penid::Profile({penid::Method::paper}).to_bytes()));
  CHECK(penid::Profile::from_bytes(profile.to_bytes())->writers().empty());
}

}  // namespace
}  // namespace ductus::testing
