#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "penid/team.hpp"

namespace ductus::testing {
namespace {

double errors_on(const Ink& page, bool context) {
  return 1 - share_right(twins_profile(), page, {.closed_set = true, .context = context});
}

TEST_CASE("context settles doubtful strokes, and does no harm on a page in no order") {
  Ink page = scribbled_page(twins, 600, 41, 12);
  CHECK(errors_on(page, true) < 0.6 * errors_on(page, false));
  ductus::detail::Random(1).shuffle(std::span(page.strokes));
  CHECK(errors_on(page, true) < errors_on(page, false) + 0.03);
}

TEST_CASE("context uses pauses and jumps where the page has them") {
  const Ink bare = scribbled_page(twins, 600, 42, 4);
  Ink timed = bare;
  Ink placed = bare;
  for (std::size_t i = 0; i < bare.strokes.size(); ++i) {
    const std::size_t turn = i / 4;
    for (double& t : timed.strokes[i].t) t += static_cast<double>(600 * i + 5000 * turn);
    for (double& x : placed.strokes[i].x) x += static_cast<double>(i + 5000 * (turn % 2));
  }
  CHECK(errors_on(timed, true) < 0.75 * errors_on(bare, true));
  CHECK(errors_on(placed, true) < 0.75 * errors_on(bare, true));
}

TEST_CASE("context does not give a stranger's stroke to its neighbours") {
  Ink page = scribbled_page({ann}, 21, 43);
  page.strokes[10] = scribbled_page({stranger}, 1, 44).strokes[0];
  page.strokes[3] = {};
  CHECK(share_right(team(), page, {.context = true}) == 1);
}

/// The share of strokes in the cluster where most of their writer's are.
double share_together(const Ink& page, const penid::Clustering& found) {
  std::map<std::string, std::map<std::size_t, double>> counts;
  for (std::size_t i = 0; i < page.strokes.size(); ++i) {
    ++counts[page.strokes[i].writer][found.clusters[i].value_or(99)];
  }
  double together = 0;
  for (const auto& [writer, clusters] : counts) {
    together += std::ranges::max_element(clusters, {}, [](const auto& entry) {
                  return entry.second;
                })->second;
  }
  return together / static_cast<double>(page.strokes.size());
}

TEST_CASE("clustering counts the writers and sorts their strokes") {
  std::vector<Hand> hands;
  for (const Hand& hand : {ann, bob, cy, stranger}) {
    hands.push_back(hand);
    for (const std::size_t strokes : {160U, 2000U}) {
      const Ink page = scribbled_page(hands, strokes, 45, 7);
      const auto found = *penid::cluster(page);
      CHECK(found.writer_count == hands.size());
      CHECK(share_together(page, found) > 0.97);
      CHECK(found.clusters[0] == 0);
    }
  }
}

TEST_CASE("clustering needs neither turns nor alternation when hands are far apart") {
  Ink page = scribbled_page({ann, bob}, 120, 46, 60);
  CHECK(penid::cluster(page)->writer_count == 2);
  ductus::detail::Random(2).shuffle(std::span(page.strokes));
  const auto found = *penid::cluster(page);
  CHECK(found.writer_count == 2);
  CHECK(share_together(page, found) > 0.97);
}

TEST_CASE("clustering takes a known count, and any page") {
  Ink page = scribbled_page({ann, bob, cy}, 90, 47, 6);
  CHECK(penid::cluster(page, {2})->writer_count == 2);
  CHECK(fails_with(penid::cluster(page, {65}), "at most 64"));
  page.strokes[5].tilt_x.clear();
  CHECK_FALSE(penid::cluster(page)->clusters[5]);

  for (const std::size_t copies : {0U, 1U, 2U, 3U, 50U}) {
    const Ink same{std::vector<Stroke>(copies, page.strokes[0])};
    CHECK(penid::cluster(same)->writer_count == std::min<std::size_t>(copies, 1));
    CHECK(std::ranges::none_of(penid::find_outliers(same)->ranked, &penid::Outlier::unusual));
  }
}

TEST_CASE("a known count is met, and by the right strokes") {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Ink page = scribbled_page(crowd(4, seed), 150, seed, 8);
    const auto found = *penid::cluster(page, {4});
    CHECK(found.writer_count == 4);
    CHECK(share_together(page, found) > 0.85);
  }
  CHECK(penid::cluster(scribbled_page({ann, bob, cy}, 3, 50), {3})->writer_count == 3);
  CHECK(penid::cluster(scribbled_page({ann, bob}, 2, 50), {5})->writer_count == 2);
}

TEST_CASE("a short page by one hand has one writer, and by two hands two") {
  for (const std::size_t strokes : {12U, 16U, 24U, 48U}) {
    CAPTURE(strokes);
    int ones = 0;
    int twos = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      ones += penid::cluster(scribbled_page({ann}, strokes, seed))->writer_count == 1 ? 1 : 0;
      twos += penid::cluster(scribbled_page({ann, bob}, strokes, seed, 4))->writer_count == 2;
    }
    CHECK(ones >= 18);
    CHECK(twos >= 17);
  }
}

TEST_CASE("hands that swap after every few strokes are told apart") {
  for (const std::size_t turn : {1U, 2U, 3U, 4U}) {
    CAPTURE(turn);
    const Ink page = scribbled_page({ann, bob}, 96, 54, turn);
    const auto found = *penid::cluster(page);
    CHECK(found.writer_count == 2);
    CHECK(share_together(page, found) == 1);
  }
}

TEST_CASE("pasted copies go with their originals, and change nothing else") {
  const Ink once = scribbled_page({ann, bob}, 40, 51, 5);
  Ink pasted = once;
  for (std::size_t i = 0; i < 120; ++i) {
    Stroke& copy = pasted.strokes.emplace_back(once.strokes[i % 10]);
    for (double& x : copy.x) x += 512;
  }
  const auto found = *penid::cluster(pasted);
  CHECK(found.writer_count == 2);
  CHECK(std::ranges::equal(std::span(found.clusters).first(40), penid::cluster(once)->clusters));
  CHECK(found.clusters[47] == found.clusters[7]);
  const auto ranked = penid::find_outliers(pasted)->ranked;
  CHECK(ranked.size() == 160);
  CHECK(ranked[0].p_value == penid::find_outliers(once)->ranked[0].p_value);
}

TEST_CASE("a few strokes by finger do not cost the page its pen, and are left out with a reason") {
  Ink page = scribbled_page({ann, bob}, 100, 52, 10);
  for (std::size_t i = 0; i < 100; i += 5) {
    page.strokes[i].pressure.clear();
    page.strokes[i].tilt_x.clear();
  }
  page.strokes[1] = {};
  for (const bool clustering : {true, false}) {
    Ink marked = page;
    REQUIRE((clustering ? penid::annotate_clusters(marked) : penid::annotate_outliers(marked)));
    CHECK(marked.fields.get("judged_on") == "position, time, pressure, tilt");
    CHECK(marked.strokes[0].fields.get("left_out") == "it has only position, time");
    CHECK(marked.strokes[1].fields.get("left_out") == "it has no points");
    CHECK_FALSE(marked.strokes[2].fields.get("left_out"));
  }
}

TEST_CASE("a tap is never unusual") {
  Ink page = scribbled_page({ann}, 60, 53);
  page.strokes.push_back({{0}, {0}, {0}, {0.02}, {ann.tilt_x}, {ann.tilt_y}});
  const auto ranked = penid::find_outliers(page)->ranked;
  CHECK(ranked[0].stroke == 60);
  CHECK(std::ranges::none_of(ranked, &penid::Outlier::unusual));
}

TEST_CASE("a planted stroke ranks first, with the reason") {
  Ink page = scribbled_page({ann}, 100, 48);
  Hand leaning = ann;
  leaning.tilt_y += 35;
  page.strokes[60] = scribbled_page({leaning}, 1, 49).strokes[0];
  const auto ranked = penid::find_outliers(page)->ranked;
  CHECK(ranked[0].stroke == 60);
  CHECK(ranked[0].unusual);
  CHECK(ranked[0].differences.at(0).feature == "tilt_y");
  CHECK(ranked[0].differences.at(0).deviations > 5);
  CHECK_FALSE(ranked[1].unusual);

  page.strokes.erase(page.strokes.begin(), page.strokes.begin() + 55);
  page.strokes.resize(penid::fewest_strokes_for_outliers - 1);
  CHECK(penid::find_outliers(page)->ranked.at(0).stroke == 5);
  CHECK_FALSE(penid::find_outliers(page)->ranked.at(0).unusual);
  CHECK(fails_with(penid::find_outliers(page, {1}), "between 0 and 1"));
}

TEST_CASE("pages by one hand raise no more false alarms than stated") {
  for (const std::size_t strokes : {25U, 300U}) {
    int alarms = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      const auto found = *penid::find_outliers(scribbled_page({bob}, strokes, seed), {0.1});
      alarms += found.ranked.at(0).unusual ? 1 : 0;
    }
    CHECK(alarms <= 20);
  }
}

}  // namespace
}  // namespace ductus::testing
