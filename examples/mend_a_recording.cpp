// This recording lost two times, and its clock restarted for the second stroke.
#include <cstdio>

#include <ditto/ditto.hpp>
#include <ditto/repair.hpp>

int main() {
  using ductus::unknown;
  ductus::Ink plus{
      .strokes = {
          {.x = {50, 50, 51, 51, 52, 52},
           .y = {0, 8, 31, 66, 91, 100},
           .t = {0, 33, unknown, unknown, 133, 167}},
          {.x = {0, 12, 47, 86, 100}, .y = {52, 51, 50, 50, 49}, .t = {0, 33, 67, 100, 133}}}};

  ditto::Predictor predictor{ditto::Model::builtin()};
  const auto findings = ditto::repair(predictor, plus);
  if (!findings) {
    std::puts(findings.error().message.c_str());
    return 1;
  }

  for (const ditto::Finding& finding : *findings) std::puts(finding.message.c_str());
  for (const ductus::StrokeView stroke : plus.strokes) {
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      std::printf("%.0f%s ", stroke.t[i], stroke.has_recorded_time(i) ? "" : "*");
    }
    std::puts("");
  }
}
