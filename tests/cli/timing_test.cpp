#include <doctest/doctest.h>

#include <string>

#include "../ditto/inks.hpp"
#include "ductus/io.hpp"
#include "program.hpp"

using namespace ductus::testing;

namespace {

const std::string zed = R"({"id":7,"strokes":[{"x":[0,80,0,80],"y":[0,0,100,100],"color":"red"}]})";

ductus::Ink timed_by(const std::string& arguments, const std::string& input) {
  const Run run = run_ductus(arguments + " -", input);
  REQUIRE_MESSAGE(run.status == 0, run.err);
  const auto inks = ductus::read_inks(run.out);
  REQUIRE(inks);
  return inks->at(0);
}

}  // namespace

TEST_CASE("time gives the library's answer, and passes other keys through") {
  const ductus::Ink ink = timed_by("time", zed);
  const auto timing = ditto::testing::predictor().predict(ductus::read_inks(zed)->at(0));
  CHECK(ink.strokes[0].t == timing->t);
  CHECK(ink.strokes[0].estimated == std::vector<std::uint8_t>(4, 1));
  CHECK(ink.points == timing->points);
  CHECK(ink.fields.get("duration_ms") == ductus::to_text(timing->duration_ms));
  CHECK(ink.fields.get("duration_interval_ms"));
  CHECK(ink.fields.get("id") == "7");
  CHECK(ink.strokes[0].fields.get("color") == "red");
}

TEST_CASE("time's flags reach the model") {
  CHECK(timed_by("time --points clocked --rate 50", zed).strokes[0].t ==
        std::vector<double>{0, 20, 40, 60});
  const ductus::Stroke frames =
      timed_by("time --duration 500 --resample 10 --smooth", zed).strokes[0];
  CHECK(frames.t == std::vector<double>{0, 100, 200, 300, 400, 500});
  CHECK(frames.fields.get("predicted_speed"));

  const ductus::Ink paper = timed_by("time --model paper --precision f32", zed);
  CHECK_FALSE(paper.fields.get("duration_interval_ms"));
  CHECK(timed_by("time --precision f32 --model '" DUCTUS_SOURCE_DIR "/weights/paper.safetensors'",
                 zed)
            .strokes[0]
            .t == paper.strokes[0].t);
  CHECK(contains(run_ductus("time --table -", zed).out, "80% of people"));
}

TEST_CASE("seeded times do not depend on the thread count") {
  std::string inks;
  for (unsigned i = 0; i < 400; ++i)
    inks += ductus::to_ink_json(ditto::testing::scribble(1 + i % 5, i)) + "\n";
  const Run one = run_ductus("time --seed 9 --threads 1 -", inks);
  CHECK(one.status == 0);
  CHECK(one.out == run_ductus("time --seed 9 --threads 3 -", inks).out);
  CHECK(one.out != run_ductus("time --seed 10 -", inks).out);
}

TEST_CASE("time names what it refuses") {
  const auto refusal = [](const std::string& flags, const std::string& input) {
    const Run run = run_ductus("time " + flags + " -", input);
    CHECK(run.status != 0);
    CHECK(run.out.empty());
    return run.err;
  };
  CHECK(contains(refusal("--rate -5", zed), "the rate must be"));
  CHECK(contains(refusal("--model nowhere.safetensors", zed), "nowhere.safetensors"));
  CHECK(contains(refusal("--model paper --pace fast", zed), "takes no pace"));
  CHECK(contains(refusal("", R"({"strokes":[{"x":[0,1],"y":[0]}]})"), "stroke 0, point 1"));
}

TEST_CASE("repair mends, and --check only reports") {
  const std::string holed = R"({"strokes":[{"x":[0,9,20,33],"y":[0,1,1,2],"t":[5,null,38,55]}]})";
  const ductus::Stroke mended = timed_by("repair", holed).strokes[0];
  CHECK(mended.estimated == std::vector<std::uint8_t>{0, 1, 0, 0});
  CHECK((mended.t[1] > 5 && mended.t[1] < 38));
  const Run checked = run_ductus("repair --check -", holed);
  CHECK(checked.status == 0);
  CHECK(checked.out.ends_with(": stroke 0, point 1: 1 time is missing\n"));
}

TEST_CASE("compare says when a call is too close") {
  CHECK(contains(run_ductus("compare -", zed + "\n" + zed).out, "too close to call"));
  const std::string dash = R"({"label":"a\u001bdash","strokes":[{"x":[0,80],"y":[0,0]}]})";
  const std::string table = run_ductus("compare -", zed + "\n" + dash).out;
  CHECK(contains(table, "1  a?dash"));
  CHECK(contains(table, "% of people"));
  CHECK(contains(run_ductus("compare -", zed).err, "two designs"));
}

TEST_CASE("evaluate timing puts the baselines beside the model") {
  const Run run = run_ductus("evaluate timing -",
                             ductus::to_ink_json(ditto::testing::hand_drawing()) + "\n" + zed);
  CHECK(run.out.starts_with("1 inks scored, 1 skipped"));
  for (const char* row : {"model", "fixed rate, 60 Hz", "constant speed", "power law"})
    CHECK(contains(run.out, row));
  CHECK(contains(run_ductus("evaluate timing -", zed).err, "no ink has a recorded time"));
}
