#include <cmath>
#include <string>

#include "reading.hpp"

namespace ductus::testing {
namespace {

std::string drawing(const std::string& content) {
  return "<svg viewBox='0 0 200 100' stroke='black' fill='none'>" + content + "</svg>";
}

void expect_strokes(const std::string& content, const std::string& strokes) {
  expect_read(drawing(content), "{points:shape,strokes:[" + strokes + "]}");
}

Stroke path_stroke(const std::string& data) {
  return ink_of(drawing("<path d='" + data + "'/>")).strokes.at(0);
}

/// How far the stroke's points, and the midpoints between them, get from `curve(x, y) == 0`.
template <class Curve>
double distance_from(const Stroke& stroke, Curve curve) {
  double worst = 0;
  for (std::size_t half = 0; half + 1 < 2 * stroke.size(); ++half) {
    const std::size_t a = half / 2;
    const std::size_t b = (half + 1) / 2;
    worst = std::max(
        worst, std::abs(curve((stroke.x[a] + stroke.x[b]) / 2, (stroke.y[a] + stroke.y[b]) / 2)));
  }
  return worst;
}

bool is_same_path(const Stroke& a, const Stroke& b) {
  const auto near = [](double p, double q) { return std::abs(p - q) < 1e-9; };
  return std::ranges::equal(a.x, b.x, near) && std::ranges::equal(a.y, b.y, near);
}

TEST_CASE("SVG lines, in every spelling") {
  expect_strokes("<path d='M1,2 3,4L5 6h1v-1H0V0l.5.5-1e0-1z l1 1m1 1 1 1M9 9'/>",
                 "{x:[1,3,5,6,6,0,0,0.5,-0.5,1],y:[2,4,6,6,5,5,0,0.5,-0.5,2]},{x:[1,2],y:[2,3]},{x:"
                 "[3,4],y:[4,5]}");
  expect_strokes(
      "<line x2='50%' y2='1in'/><polyline points='1,2 3,4'/><polygon points='0 0 1 0 1 1'/>",
      "{x:[0,100],y:[0,96]},{x:[1,3],y:[2,4]},{x:[0,1,1,0],y:[0,0,1,0]}");
  expect_strokes("<rect x='1' width='2' height='3'/><rect width='0' height='3'/><path d='M5 5z'/>",
                 "{x:[1,3,3,1,1],y:[0,0,3,3,0]},{x:[5,5],y:[5,5]}");
  expect_refusal(drawing("\n<path d='M0 0 L1 1 L2'/>"), "line 2: cannot read the path at \"L2\"");
  expect_refusal(drawing("<path d='L1 1'/>"), "cannot read the path");
}

TEST_CASE("SVG curves are followed closely") {
  const auto parabola = [](double x, double y) { return y - x * x / 100; };
  CHECK(distance_from(path_stroke("M-100 100Q0-100 100 100"), parabola) < 0.1);
  CHECK(distance_from(path_stroke("M-100 100q50-100 100-100t100 100"), parabola) < 0.1);
  CHECK(distance_from(path_stroke("M0 0C30 0 60 27 90 81"), parabola) < 0.1);
  CHECK(is_same_path(path_stroke("M0 0c0 9 9 9 9 0s9-9 9 0"),
                     path_stroke("M0 0C0 9 9 9 9 0C9-9 18-9 18 0")));
  CHECK(
      is_same_path(path_stroke("M0 0Q3 3 6 0S9 9 12 0"), path_stroke("M0 0Q3 3 6 0C6 0 9 9 12 0")));
}

TEST_CASE("SVG arcs take the centre and the way round that their flags choose") {
  const auto circle = [](double cx, double cy) {
    return [=](double x, double y) { return std::hypot(x - cx, y - cy) - 10; };
  };
  CHECK(distance_from(path_stroke("M10 0A10 10 0 0 1 0 10"), circle(0, 0)) < 0.01);
  CHECK(distance_from(path_stroke("M10 0A10 10 0 1 0 0 10"), circle(0, 0)) < 0.01);
  CHECK(distance_from(path_stroke("M10 0a10 10 0 00-10 10"), circle(10, 10)) < 0.01);
  CHECK(distance_from(path_stroke("M10 0a10 10 0 11-10 10"), circle(10, 10)) < 0.01);
  const Stroke enlarged = path_stroke("M-10 0A1 1 0 0 1 10 0");
  CHECK(distance_from(enlarged, circle(0, 0)) < 0.01);
  CHECK(enlarged.y[enlarged.size() / 2] < -9.9);
  const auto upright = [](double x, double y) { return std::hypot(x / 10, y / 20) - 1; };
  CHECK(distance_from(path_stroke("M10 0A20 10 90 1 0 0 20"), upright) < 1e-3);
  CHECK(distance_from(ink_of(drawing("<ellipse rx='10' ry='20'/>")).strokes[0], upright) < 1e-3);
  CHECK(is_same_path(path_stroke("M0 0A0 5 0 0 1 3 4"), path_stroke("M0 0 3 4")));
  const Stroke round = ink_of(drawing("<circle cx='5' cy='6' r='10'/>")).strokes[0];
  CHECK(distance_from(round, circle(5, 6)) < 0.01);
  CHECK((round.x.front() == 15 && round.x.back() == 15 && round.y[1] > 6));
  CHECK(distance_from(ink_of(drawing("<rect width='20' height='20' rx='99'/>")).strokes[0],
                      circle(10, 10)) < 0.01);
}

TEST_CASE("SVG transforms, viewports and references nest") {
  const std::string line = "<path d='M1 0 1 2'/>";
  expect_strokes("<g transform='translate(10) scale(2,3)'><g transform='matrix(0 1 1 0 1 0)'>" +
                     line + "</g></g>",
                 "{x:[12,16],y:[3,3]}");
  CHECK(is_same_path(
      ink_of(drawing("<g transform='rotate(90 1 1),skewX(45)'>" + line + "</g>")).strokes[0],
      path_stroke("M2 1 0 3")));
  expect_strokes("<svg x='5' width='40' height='20' viewBox='0 0 2 2'>" + line + "</svg>",
                 "{x:[25,25],y:[0,20]}");
  expect_strokes(
      "<svg width='40' height='20' viewBox='0 0 2 2' preserveAspectRatio='xMinYMax slice'>" + line +
          "</svg>",
      "{x:[20,20],y:[-20,20]}");
  expect_strokes("<defs><g id='g'>" + line + "</g></defs><symbol id='s' viewBox='0 0 2 2'>" + line +
                     "</symbol><use href='#g' x='3'/><use xlink:href='#s' width='4' height='4'/>",
                 "{x:[4,4],y:[0,2]},{x:[2,2],y:[0,4]}");
  expect_read(
      "<svg width='10' height='30' viewBox='0 0 5 5' preserveAspectRatio='none'>" + line + "</svg>",
      "{points:shape,strokes:[{x:[1,1],y:[0,6]}]}");
  expect_refusal(drawing("<g transform='spin(3)'/>"), "cannot read the transform");
  expect_refusal(drawing("<use href='other.svg#a'/>"), "not in this file");
  expect_refusal(drawing("<g id='a'><use href='#a'/></g>"), "levels of nesting");
}

TEST_CASE("what an SVG does not draw is not ink") {
  expect_strokes(
      R"(<style>/* { */ .off, #gone { display: none } @media print { .on { display: none } }
        g.dim > path { stroke: none } path.on { stroke: red !important }</style>
      <defs><path d='M0 0h1'/></defs><clipPath><path d='M0 0h1'/></clipPath><text>a</text>
      <g display='none'><path display='inline' d='M0 0h1'/></g><path style='opacity: 0' d='M0 0h1'/>
      <path class='a off' d='M0 0h1'/><path id='gone' d='M0 0h1'/><path stroke-width='0' d='M0 0h1'/>
      <g class='dim'><path d='M0 0h1'/><path class='on' style='stroke:none' d='M0 0h2'/></g>
      <g visibility='hidden'><path d='M0 0h1'/><path visibility='visible' d='M0 0h3'/></g>
      <switch><foreignObject/><path d='M0 0h4'/><path d='M0 0h1'/></switch>)",
      "{x:[0,2],y:[0,0]},{x:[0,3],y:[0,0]},{x:[0,4],y:[0,0]}");
  expect_refusal(drawing("<text>a</text>"), "no visible path");
}

TEST_CASE("a filled outline is refused, and a background is passed over") {
  const std::string outline = "d='M0 0C9 9 20 9 30 0L30 1C20 10 9 10 0 1Z'";
  expect_refusal("<svg><path " + outline + "/></svg>", "outline");
  expect_refusal("<svg><path d='M.1.2c3 0 3 3 0 3.1s-3-3 0-3.101'/></svg>", "outline");
  expect_refusal("<svg fill='none'><path fill='black' " + outline + "/></svg>", "give it a stroke");
  expect_refusal(drawing("<path d='M0 0h1'/><path stroke='none' fill='red' " + outline + "/>"),
                 "outline");
  expect_read(
      "<svg><rect width='99' height='99' fill='white'/><path stroke='red' d='M0 0h1'/></svg>",
      "{skipped_fills:1,points:shape,strokes:[{x:[0,1],y:[0,0]}]}");
  expect_read("<svg><path d='M0 0h1'/></svg>", "{points:shape,strokes:[{x:[0,1],y:[0,0]}]}");
}

TEST_CASE("references that multiply are refused") {
  std::string levels = "<defs><path id='0' d='M0 0h1'/>";
  for (int level = 1; level < 12; ++level) {
    levels += "<g id='" + std::to_string(level) + "'>" +
              repeated("<use href='#" + std::to_string(level - 1) + "'/>", 10) + "</g>";
  }
  expect_refusal(drawing(levels + "</defs><use href='#11'/>"), "over the limit");
}

TEST_CASE("an SVG transform turns about its origin") {
  const auto line = [](const std::string& style) {
    return ink_of(drawing("<g style='" + style + "'><path d='M10 0h20'/></g>")).strokes.at(0);
  };
  CHECK(is_same_path(line("transform:rotate(.25turn);transform-origin:10px 0"),
                     path_stroke("M10 0v20")));
  CHECK(is_same_path(line("transform:scale(-1);transform-origin:center"),
                     path_stroke("M190 100h-20")));
  CHECK(is_same_path(line("transform:scale(2);transform-origin:top right"),
                     path_stroke("M-180 0h40")));
  CHECK(
      is_same_path(line("transform:rotate(90deg);transform-box:fill-box;transform-origin:50% 50%"),
                   path_stroke("M20-10v20")));
}

TEST_CASE("clear paint and missing parts draw nothing") {
  expect_strokes(R"svg(<path stroke='#0000' d='M0 0h1'/><path stroke='rgba(1, 2, 3, 0)' d='M0 0h1'/>
      <path style='/* old */ DISPLAY: None' d='M0 0h1'/><path d='none'/><use href='#gone'/>
      <path stroke='rgb(1, 2, 0)' d='M0 0h2'/><path stroke='#ff0000' d='M0 0h3'/>)svg",
                 "{x:[0,2],y:[0,0]},{x:[0,3],y:[0,0]}");
}

TEST_CASE("an outline is told from a background by how thin it is") {
  expect_read(
      drawing(
          "<path stroke='none' fill='white' d='M9 0h80q9 0 9 9v80q0 9-9 9H9q-9 0-9-9V9q0-9 9-9z'/>"
          "<path d='M0 0h1'/>"),
      "{skipped_fills:1,points:shape,strokes:[{x:[0,1],y:[0,0]}]}");
  const std::string outline = "d='M0 0C9 9 20 9 30 0L30 1C20 10 9 10 0 1Z'/>";
  expect_refusal(drawing("<path fill='black' " + outline), "outline");
  CHECK(ink_of(drawing("<path fill='white' " + outline)).strokes.size() == 1);
}

TEST_CASE("a chain of segments whose widths vary is one stroke") {
  const auto chain = [](const std::string& width) {
    return "<path stroke-width='2' d='M0 0 1 1'/><path stroke-width='" + width +
           "' d='M1 1 2 0'/><path d='M5 5 6 6'/>";
  };
  expect_strokes(chain("2.4"), "{x:[0,1,2],y:[0,1,0]},{x:[5,6],y:[5,6]}");
  expect_strokes(chain("2"), "{x:[0,1],y:[0,1]},{x:[1,2],y:[1,0]},{x:[5,6],y:[5,6]}");
}

}  // namespace
}  // namespace ductus::testing
