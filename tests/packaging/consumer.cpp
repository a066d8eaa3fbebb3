// Someone else's program: it times a gesture and names a stroke's writer.
#include <cstdio>
#include <ditto/ditto.hpp>
#include <vector>

#ifndef ONLY_DITTO
#include <penid/penid.hpp>

namespace {

ductus::Stroke dash(double tilt, int variant) {
  const double pressure = 0.3 + tilt / 100 + variant / 500.0;
  return {.x = {0, 4, 11, 19.0 + variant},
          .y = {0, 1, 1, 2},
          .t = {0, 8, 16, 24},
          .pressure = {0.1, pressure, pressure + 0.1, 0.2},
          .tilt_x = {tilt, tilt + 1, tilt + variant / 10.0, tilt},
          .tilt_y = {-tilt, -tilt, 1 - tilt, -tilt}};
}

bool names_the_writer() {
  std::vector<ductus::Ink> pages{{.writer = "upright"}, {.writer = "slanted"}};
  for (int variant = 0; variant < 40; variant += 2) {
    pages[0].strokes.push_back(dash(5, variant));
    pages[1].strokes.push_back(dash(40, variant));
  }
  const auto profile = penid::enroll(pages);
  return profile && profile->identify(dash(40, 17), {.closed_set = true})->writer == "slanted";
}

}  // namespace
#endif

int main() {
  const ductus::Ink zed{.strokes = {{.x = {0, 80, 0, 80}, .y = {0, 0, 100, 100}}}};
  ditto::Predictor predictor{ditto::Model::builtin()};
  const auto timing = predictor.predict(zed);
  if (!timing || timing->duration_ms < 400 || timing->duration_ms > 2000) return 1;
  std::printf("%.0f ms on %s\n", timing->duration_ms, isa_name(ductus::chosen_isa()).data());
#ifndef ONLY_DITTO
  if (!names_the_writer()) return 1;
#endif
}
