#include "ditto/plot.hpp"

#include <string>
#include <vector>

#include "penid/plot.hpp"
#include "serving.hpp"

namespace ductus::testing {
namespace {

constexpr ditto::Plot every_plot[] = {ditto::Plot::timing, ditto::Plot::speed,
                                      ditto::Plot::velocity, ditto::Plot::cumulative,
                                      ditto::Plot::animation};

std::string svg_of(const Result<std::string>& plot) {
  REQUIRE_MESSAGE(plot, plot.error().message);
  for (const char* fault : {"nan", "inf", "<script"}) CHECK_MESSAGE(!contains(*plot, fault), fault);
  return *plot;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; ++at) ++count;
  return count;
}

/// A slow stroke at 0.1 units a millisecond, a pause, and a fast one at 1.
std::vector<Ink> slow_then_fast() {
  constexpr double epoch = 1.7e12;
  return {Ink{{{.x = {0, 50}, .y = {0, 0}, .t = {epoch, epoch + 500}},
               {.x = {0, 100}, .y = {40, 40}, .t = {epoch + 900, epoch + 1000}}}}};
}

TEST_CASE("the speed plot colours, numbers and directs each stroke") {
  const std::string svg =
      svg_of(ditto::plot(slow_then_fast(), ditto::Plot::speed,
                         {.width = 400, .height = 200, .view = Box{0, 0, 200, 100}}));
  const auto shade = [](double share) {
    return detail::plot::color_on(detail::plot::speed_ramp, share);
  };
  CHECK(contains(svg, "d=\"M0 0L100 0\" stroke=\"" + shade(0.1)));
  CHECK(contains(svg, "d=\"M0 80L200 80\" stroke=\"" + shade(1)));
  CHECK(contains(svg, "d=\"M195 74L207 80L195 86Z\""));
  CHECK(contains(svg, R"(x="-15" y="84" text-anchor="middle">2<)"));
  CHECK(contains(svg, "recorded speed (units/ms)"));
}

TEST_CASE("the animation keeps the ink's pace and its pauses") {
  const std::string svg = svg_of(ditto::plot(slow_then_fast(), ditto::Plot::animation));
  CHECK(occurrences(svg, R"(dur="2000ms")") == 4);
  CHECK(contains(svg, R"(keyTimes="0;0.4500000" values="0;1")"));
  CHECK(contains(svg, R"(keyTimes="0;0.4500000;0.5000000;1" values="0 2000;0 2000;1000 2000;)"));
}

TEST_CASE("inks share an axis of time unless one is far shorter") {
  const auto axes_that_reach_1000 = [](double other_ms) {
    const std::vector<Ink> inks{slow_then_fast()[0],
                                {{{.x = {0, 9}, .y = {0, 0}, .t = {0, other_ms}}}}};
    return occurrences(svg_of(ditto::plot(inks, ditto::Plot::velocity)), ">1000<");
  };
  CHECK(axes_that_reach_1000(400) == 2);
  CHECK(axes_that_reach_1000(50) == 1);
}

TEST_CASE("a prediction stands beside the recording that it replaced") {
  ditto::Predictor predictor(ditto::Model::builtin());
  std::vector<Ink> inks = slow_then_fast();
  const ditto::Options options{.points = PointKind::shape, .seed = 4};
  const double duration = predictor.predict(inks[0], options)->duration_ms;
  REQUIRE(ditto::time_for_plot(predictor, inks[0], options));
  CHECK(ditto::is_predicted(inks[0]));
  CHECK(inks[0].strokes[1].size() > 50);
  CHECK(inks[0].strokes[1].t.back() == doctest::Approx(duration));

  const std::string svg = svg_of(ditto::plot(inks));
  CHECK(occurrences(svg, R"(class="predicted")") == 2);
  CHECK(occurrences(svg, R"(class="recorded")") == 2);
  for (const char* label : {">time (ms)<", ">speed (units/ms)<", "ink (units)<", "80% of people"}) {
    CHECK_MESSAGE(contains(svg, label), label);
  }
  CHECK(contains(svg_of(ditto::plot(inks, ditto::Plot::animation)), "recorded, 1000 ms"));
}

TEST_CASE("the plot route keeps predicted times unless asked for others") {
  auto service = service_with();
  const std::string timed = service.answer(post("/v1/time", letter_z, {{"duration", "1234"}})).body;
  const auto animation = [&](const std::string& ink, web::Pairs query) {
    query.emplace_back("kind", "animation");
    return service.answer(post("/v1/plot", ink, std::move(query)));
  };
  CHECK(animation(timed, {}).type == "image/svg+xml");
  CHECK(contains(animation(timed, {}).body, "predicted, 1234 ms"));
  CHECK(contains(animation(timed, {{"duration", "90"}}).body, "predicted, 90 ms"));
  check_refusal(animation(letter_z, {{"recorded", "true"}}), 422, "stroke 0 has no times");
}

TEST_CASE("odd ink makes a sound plot") {
  const std::vector<Stroke> strokes{
      {.x = {5}, .y = {5}, .t = {0}},
      {.x = {5, 5, 5}, .y = {5, 5, 5}, .t = {7, 7, 7}},
      {.x = {-1e100, 1e100}, .y = {1e100, -1e100}, .t = {0, 1e-8}},
      {.x = {0, 1e-300}, .y = {0, 0}, .t = {-1e100, 1e100}},
      {.x = {0, 1, 2, 3}, .y = {0, 1, 0, 1}, .t = {unknown, 9, 3, 20}}};
  for (const Stroke& stroke : strokes) {
    const std::vector inks{Ink{{Stroke{}, stroke}}};
    for (const ditto::Plot kind : every_plot)
      CHECK(contains(svg_of(ditto::plot(inks, kind)), "<path"));
    CHECK(contains(svg_of(penid::plot_writers(inks, {.view = Box{0, 0, 1e-99, 1e-99}})), "<path"));
  }
}

TEST_CASE("what cannot be plotted is refused") {
  const auto cause = [](const std::vector<Ink>& inks, const PlotOptions& options = {}) {
    return ditto::plot(inks, ditto::Plot::timing, options).error().message;
  };
  CHECK(contains(cause({}), "no ink"));
  CHECK(contains(cause({slow_then_fast()[0], Ink{}}), "ink 2: the ink has no points"));
  CHECK(contains(cause(std::vector(65, slow_then_fast()[0])), "holds 64"));
  CHECK(contains(cause(slow_then_fast(), {.width = unknown}), "width"));
  CHECK(contains(cause(slow_then_fast(), {.view = Box{}}), "view"));
  CHECK(contains(penid::plot_confusion(slow_then_fast()).error().message, "identify"));
}

/// One stroke for each pair of a writer and the writer that it was given to; empty for a stranger.
std::vector<Ink> judged(const web::Pairs& outcomes) {
  Ink ink;
  for (const auto& [writer, predicted] : outcomes) {
    Stroke& stroke = ink.strokes.emplace_back(slow_then_fast()[0].strokes[0]);
    stroke.writer = writer;
    stroke.fields.set_text("predicted_writer", predicted);
    if (predicted.empty()) stroke.fields.set_json("predicted_writer", "null");
  }
  return {ink};
}

TEST_CASE("writers keep the colours that they are given, and strangers are grey") {
  const std::string svg = svg_of(penid::plot_writers(
      judged({{"ann", "bob"}, {"ann", "null"}, {"ann", ""}}), {.writers = {"ann", "bob"}}));
  CHECK(contains(svg, std::string(plot_colors[1]) + "\"><title>bob<"));
  CHECK(contains(svg, std::string(plot_colors[2]) + "\"><title>null<"));
  CHECK(contains(svg, std::string(stranger_color) + "\"><title>unknown<"));
  CHECK(!contains(svg, "ann"));
}

TEST_CASE("the confusion matrix has a row for each true writer") {
  const auto inks =
      judged({{"bob", "bob"}, {"bob", "ann"}, {"bob", "ann"}, {"ann", ""}, {"", "ann"}});
  const std::vector<std::string> names{"ann", "bob", "unknown"};
  const std::vector<std::vector<std::size_t>> counts{{0, 0, 1}, {2, 1, 0}, {0, 0, 0}};
  const std::string svg = svg_of(penid::plot_confusion(inks));
  CHECK(svg == svg_of(penid::plot_confusion(names, counts)));
  CHECK(contains(svg, "25% of 4 strokes right"));
}

TEST_CASE("labels stay text in every plot") {
  const std::string label = "<script>\"&\x01\xff";
  std::vector<Ink> inks(2, judged({{label, label}})[0]);
  for (Ink& ink : inks) ink.fields.set_text("label", label);
  const std::string escaped = "&lt;script&gt;&quot;&amp;\xef\xbf\xbd\xef\xbf\xbd<";
  for (const ditto::Plot kind : every_plot)
    CHECK(contains(svg_of(ditto::plot(inks, kind)), escaped));
  CHECK(contains(svg_of(penid::plot_writers(inks)), escaped));
  CHECK(contains(svg_of(penid::plot_confusion(inks)), escaped));
}

}  // namespace
}  // namespace ductus::testing
