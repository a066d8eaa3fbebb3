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
    CHECK(std::ranges::none_of(*penid::find_outliers(same), &penid::Outlier::unusual));
  }
}

TEST_CASE("a planted stroke ranks first, with the reason") {
  Ink page = scribbled_page({ann}, 100, 48);
  Hand leaning = ann;
  leaning.tilt_y += 35;
  page.strokes[60] = scribbled_page({leaning}, 1, 49).strokes[0];
  const auto ranked = *penid::find_outliers(page);
  CHECK(ranked[0].stroke == 60);
  CHECK(ranked[0].unusual);
  CHECK(ranked[0].differences.at(0).feature == "tilt_y");
  CHECK(ranked[0].differences.at(0).deviations > 5);
  CHECK_FALSE(ranked[1].unusual);

  page.strokes.erase(page.strokes.begin(), page.strokes.begin() + 55);
  page.strokes.resize(penid::fewest_strokes_for_outliers - 1);
  CHECK(penid::find_outliers(page)->at(0).stroke == 5);
  CHECK_FALSE(penid::find_outliers(page)->at(0).unusual);
  CHECK(fails_with(penid::find_outliers(page, {1}), "between 0 and 1"));
}

TEST_CASE("pages by one hand raise no more false alarms than stated") {
  for (const std::size_t strokes : {25U, 300U}) {
    int alarms = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      alarms +=
          penid::find_outliers(scribbled_page({bob}, strokes, seed), {0.1})->at(0).unusual ? 1 : 0;
    }
    CHECK(alarms <= 20);
  }
}

}  // namespace
}  // namespace ductus::testing
