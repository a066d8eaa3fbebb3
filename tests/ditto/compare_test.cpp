#include "ditto/compare.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "ditto/evaluate.hpp"
#include "inks.hpp"

using namespace ditto::testing;

TEST_CASE("designs are ranked, and near twins share a rank") {
  const std::vector<ductus::Ink> designs{
      polyline({{20, 95}, {50, 0}, {80, 95}, {0, 36}, {100, 36}, {20, 95}}),
      polyline({{0, 0}, {40, 100}, {80, 0}}), polyline({{0, 100}, {40, 0}, {80, 100}}),
      polyline({{0, 0}, {100, 0}})};
  const auto ranking = ditto::compare(predictor(), designs);
  REQUIRE(ranking);
  std::vector<std::size_t> ranks(designs.size());
  for (const ditto::RankedDesign& entry : *ranking) ranks[entry.design] = entry.rank;
  CHECK(ranks == std::vector<std::size_t>{4, 2, 2, 1});
  // One person is clearly quicker at the line, although different people's times overlap.
  CHECK((*ranking)[0].interval_ms->high > (*ranking)[1].interval_ms->low);
  CHECK(ditto::compare(predictor(), std::vector<ductus::Ink>(2)).error().message ==
        "design 1: it has no points");
}

TEST_CASE("how a design was recorded does not count") {
  const auto ranking =
      ditto::compare(predictor(), std::vector{hand_drawing(60), hand_drawing(240)});
  CHECK(ranking->back().rank == 1);
}

TEST_CASE("evaluation gives the paper's measures for each baseline") {
  const auto line = [](const char* label, std::vector<double> x, const std::vector<double>& t) {
    ductus::Ink ink{.strokes = {{.x = std::move(x), .y = std::vector<double>(t.size()), .t = t}}};
    ink.fields.set_text("label", label);
    return ink;
  };
  const std::vector<ductus::Ink> inks{line("a", {0, 1, 4}, {1000, 1010, 1040}),
                                      line("b", {0, 2, 3, 4}, {0, 20, 30, 40}),
                                      line("c", {0, 1}, {0, ductus::unknown})};
  const auto evaluation = ditto::evaluate(predictor(), inks, {.rate_hz = 100});
  REQUIRE(evaluation);
  CHECK(evaluation->inks == 2);
  CHECK(evaluation->skipped == 1);
  CHECK(evaluation->groups == 2);
  const ditto::MethodScore& counting = evaluation->methods.at(1);
  CHECK(counting.method == "fixed rate, 100 Hz");
  CHECK(counting.duration.mae == 15);
  CHECK(counting.duration.rmse == doctest::Approx(std::sqrt(250.0)));
  CHECK_FALSE(counting.duration.r);
  CHECK(counting.profile.mae == doctest::Approx(50.0 / 7));
  CHECK(evaluation->methods.at(2).profile.mae == doctest::Approx(0));  // the speed is constant
  CHECK_FALSE(ditto::evaluate(predictor(), std::span(inks).last(1)));
  CHECK_FALSE(ditto::evaluate(predictor(), std::vector{line("d", {0, 1, 2}, {0, 9e5, 32})}));
  // The predictor must not read the rate from the answers.
  CHECK_FALSE(ditto::evaluate(predictor(), inks, {.points = ditto::PointKind::clocked}));
}
