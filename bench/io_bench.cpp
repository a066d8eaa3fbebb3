// Each reader and writer on one generated ink of 1,000 points and of 10 and 100 times that, and
// ink JSON on one 70-point gesture. The `points` column is points a second.

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "ductus/io.hpp"

namespace {

using ductus::Ink;
using ductus::Stroke;
using Text = std::string;

/// Loops of 70 points, to three decimals, 8 ms apart.
Ink scribble(std::size_t points) {
  Ink ink;
  for (std::size_t index = 0; index < points; ++index) {
    Stroke& stroke = index % 70 == 0 ? ink.strokes.emplace_back() : ink.strokes.back();
    const auto step = static_cast<double>(index);
    stroke.x.push_back(std::round(1000 * (300 + 200 * std::sin(step / 9))) / 1000);
    stroke.y.push_back(std::round(1000 * (300 + 150 * std::cos(step / 7))) / 1000);
    stroke.t.push_back(8 * step);
  }
  return ink;
}

/// How a format spells an ink. In `point`, "$x", "$y", "$t" and "$s" stand for a point's values
/// and its stroke's number.
struct Spelling {
  const char* name;
  Text head, stroke_head, point, between_points, stroke_tail, between_strokes, tail;

  Text operator()(const Ink& ink) const {
    Text text = head;
    for (std::size_t number = 0; number < ink.strokes.size(); ++number) {
      const Stroke& stroke = ink.strokes[number];
      text += (number > 0 ? between_strokes : "") + stroke_head;
      for (std::size_t index = 0; index < stroke.size(); ++index) {
        if (index > 0) text += between_points;
        for (std::size_t at = 0; at < point.size(); ++at) {
          if (point[at] != '$') {
            text += point[at];
            continue;
          }
          const char key = point[++at];
          const auto& values = key == 'x' ? stroke.x : key == 'y' ? stroke.y : stroke.t;
          ductus::append_number(text, key == 's' ? static_cast<double>(number) : values[index]);
        }
      }
      text += stroke_tail;
    }
    return text + tail;
  }
};

Text as_quickdraw(const Ink& ink) {
  Text text = R"({"word":"loop","drawing":[)";
  for (const Stroke& stroke : ink.strokes) {
    text += text.back() == '[' ? "[" : ",[";
    for (const auto* values : {&stroke.x, &stroke.y, &stroke.t}) {
      ductus::detail::append_json_numbers(text, *values);
      text += values == &stroke.t ? ']' : ',';
    }
  }
  return text + "]}";
}

Text as_ink_csv(const Ink& ink) {
  Text text(ductus::ink_csv_header);
  ductus::append_ink_csv(text, ink, 0);
  return text;
}

void report(benchmark::State& state, std::size_t bytes) {
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes));
  state.counters["points"] = {static_cast<double>(state.range(0)),
                              benchmark::Counter::kIsIterationInvariantRate};
}

void time_reading(benchmark::State& state, const std::function<Text(const Ink&)>& spell) {
  const Text text = spell(scribble(static_cast<std::size_t>(state.range(0))));
  for ([[maybe_unused]] auto iteration : state) {
    auto ink = ductus::read_ink(text);
    if (!ink) return state.SkipWithError(ink.error().message.c_str());
    benchmark::DoNotOptimize(ink);
  }
  report(state, text.size());
}

void time_writing(benchmark::State& state, const std::function<Text(const Ink&)>& spell) {
  const Ink ink = scribble(static_cast<std::size_t>(state.range(0)));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(spell(ink));
  report(state, spell(ink).size());
}

template <class Run>
auto* add(const Text& name, Run run, const std::function<Text(const Ink&)>& spell) {
  auto* const added = benchmark::RegisterBenchmark(name.c_str(), run, spell);
  return added->Unit(benchmark::kMicrosecond)->RangeMultiplier(10)->Range(1000, 100'000);
}

}  // namespace

int main(int argc, char** argv) {
  add("read/ink_json", time_reading, ductus::to_ink_json)->Arg(70);
  add("write/ink_json", time_writing, ductus::to_ink_json)->Arg(70);
  add("read/ink_csv", time_reading, as_ink_csv);
  add("write/ink_csv", time_writing, as_ink_csv);
  add("read/quickdraw", time_reading, as_quickdraw);
  const Spelling spellings[] = {
      {"point_list", "[", "[", "[$x,$y,$t]", ",", "]", ",", "]"},
      {"signature_pad", "[", R"({"penColor":"black","points":[)",
       R"({"time":$t,"x":$x,"y":$y,"pressure":0.5})", ",", "]}", ",", "]"},
      {"pointer_events", "[", "",
       R"({"type":"pointermove","clientX":$x,"clientY":$y,"timeStamp":$t,"buttons":1})", ",", "",
       ",", "]"},
      {"csv", "stroke,x,y,t\n", "", "$s,$x,$y,$t\n", "", "", "", ""},
      {"svc", "", "", "$x $y $t 1 1200 450 512\n", "", "", "", ""},
      {"unipen", ".COORD X Y T\n", ".PEN_DOWN\n", "$x $y $t\n", "", ".PEN_UP\n", "", ""},
#ifndef DUCTUS_NO_XML
      {"inkml", "<ink>", "<trace>", "$x $y", ", ", "</trace>", "", "</ink>"},
      {"gesture_xml", "<Gesture>", "<Stroke>", R"(<Point X="$x" Y="$y" T="$t"/>)", "", "</Stroke>",
       "", "</Gesture>"},
      {"svg", "<svg>", R"(<path stroke="red" d="M)", "$x $y", "L", R"("/>)", "", "</svg>"},
#endif
  };
  for (const Spelling& spelling : spellings)
    add(Text("read/") + spelling.name, time_reading, spelling);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
