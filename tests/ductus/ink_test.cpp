#include "ductus/ink.hpp"

#include <doctest/doctest.h>

#include <array>
#include <limits>

#include "ductus/validate.hpp"

TEST_CASE("an ink and a view of the caller's memory read alike") {
  const std::array<double, 2> x{0, 4};
  const std::array<double, 2> y{0, 3};
  const std::array strokes{ductus::StrokeView{.x = x, .y = y, .simultaneous = true}};
  const ductus::Ink ink{.strokes = {{.x = {0, 4}, .y = {0, 3}, .simultaneous = true}}};
  for (const ductus::InkView view : {ductus::InkView(ink), ductus::InkView(strokes)}) {
    CHECK(view.size() == 1);
    CHECK(view.point_count() == 2);
    CHECK(view[0].y[1] == 3);
    CHECK(view[0].simultaneous);
  }
}

TEST_CASE("validation names the stroke and the point") {
  ductus::Ink ink{.strokes = {{}, {.x = {0, 1, 2}, .y = {0, 1, 2}, .t = {0, ductus::unknown, 9}}}};
  CHECK(ductus::validate(ink));
  ductus::Stroke& stroke = ink.strokes[1];
  std::string expected;
  SUBCASE("NaN") {
    stroke.y[2] = ductus::unknown;
    expected = "stroke 1, point 2: y is not a finite number";
  }
  SUBCASE("infinity") {
    stroke.pressure = {0, std::numeric_limits<double>::infinity(), 1};
    expected = "stroke 1, point 1: pressure is not a finite number";
  }
  SUBCASE("too large to square") {
    stroke.x[0] = -1e200;
    expected = "stroke 1, point 0: x is beyond 1e+100";
  }
  SUBCASE("ragged") {
    stroke.t.pop_back();
    expected = "stroke 1, point 2: t has 2 values but x has 3";
  }
  CHECK(ductus::validate(ink).error().message == expected);
}

TEST_CASE("setting a field keeps its place") {
  ductus::Fields fields;
  fields.set_number("a", 1);
  fields.set_text("b", "two");
  fields.set_number("a", 0.5);
  CHECK(fields.entries == std::vector<ductus::Field>{{"a", "0.5", false}, {"b", "two", true}});
  fields.erase("b");
  CHECK_FALSE(fields.get("b"));
}
