#include "penid/evaluate.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "penid/team.hpp"

namespace ductus::testing {
namespace {

/// Ann and Bob swap hands for their second pages, which only a test on unseen pages notices.
std::vector<Ink> swapped_pages() {
  std::vector<Ink> pages;
  for (const Hand& hand : {ann, bob, cy, bob, ann, cy}) {
    pages.push_back(scribbled_page({hand}, 30, pages.size()));
    for (Stroke& stroke : pages.back().strokes) stroke.writer.clear();
    pages.back().writer = team().writers()[(pages.size() - 1) % 3];
  }
  return pages;
}

TEST_CASE("evaluation holds out whole pages, and counts every stroke once") {
  std::vector<Ink> pages = swapped_pages();
  const penid::EvaluateOptions options{{penid::Method::paper}, 10, 30};
  const auto result = *penid::evaluate(pages, options);
  CHECK(result.unseen_pages.strokes == 180);
  CHECK(result.unseen_pages.right == 60);
  CHECK(result.shuffled.strokes == 180);
  CHECK(result.shuffled.share() > 0.5);
  CHECK(result.confusion[2] == std::vector<std::size_t>{0, 0, 60});
  CHECK(result.confusion[0][0] + result.confusion[0][1] == 60);
  CHECK(result.by_team_size.at(2).strokes == 3 * 120);
  CHECK(result.by_team_size.at(3).right == result.shuffled.right);
  CHECK(result.short_strokes[0].strokes == 0);
  CHECK(result.commonest_share == doctest::Approx(1.0 / 3));

  penid::EvaluateOptions threaded = options;
  threaded.threads = 3;
  CHECK(penid::evaluate(pages, threaded)->confusion == result.confusion);

  for (Ink& page : pages) page.fields.set_number("fold", 1);
  pages[0].strokes[0].x.assign(pages[0].strokes[0].size(), 0);
  pages[0].strokes[0].y = pages[0].strokes[0].x;
  const auto one_sitting = *penid::evaluate(pages, options);
  CHECK(one_sitting.unseen_pages.strokes == 0);
  CHECK(one_sitting.short_strokes[0].strokes == 1);

  CHECK(fails_with(penid::evaluate(std::span(pages).first(1)), "two writers"));
  CHECK(fails_with(penid::evaluate(pages, {.folds = 1}), "folds"));
}

TEST_CASE("t-tests give the p-values of the tables") {
  using penid::detail::two_sided_p;
  CHECK(two_sided_p(12.7062, 1) == doctest::Approx(0.05).epsilon(1e-4));
  CHECK(two_sided_p(-2.77645, 4) == doctest::Approx(0.05).epsilon(1e-4));
  CHECK(two_sided_p(2.58076, 1000) == doctest::Approx(0.01).epsilon(1e-4));
  const std::vector<double> a{1, 2, 3};
  const std::vector<double> b{4, 5, 6};  // t is 3.674 on 4 degrees of freedom
  CHECK(*penid::detail::welch_p_value(a, b) == doctest::Approx(0.02131).epsilon(1e-4));
  CHECK_FALSE(penid::detail::welch_p_value(a, std::span(b).first(1)));
}

TEST_CASE("feature tests find the features in which writers differ") {
  Hand firm = ann;
  firm.name = "firm";
  firm.pressure = 0.8;
  std::vector<Ink> pages;
  for (std::uint64_t day = 0; day < 8; ++day) {
    pages.push_back(scribbled_page({day % 2 == 0 ? ann : firm}, 20, day));
  }
  const auto tests = *penid::test_features(pages);
  REQUIRE(tests.size() == 3);
  CHECK(tests[2].other == "firm");
  CHECK(tests[2].p_values[0].value_or(1) < 1e-3);
  CHECK(tests[2].p_values[2].value_or(0) > 0.05);
}

}  // namespace
}  // namespace ductus::testing
