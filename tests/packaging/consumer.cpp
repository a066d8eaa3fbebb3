// Someone else's program: it times a gesture and names a stroke's writer.
#include <cstdio>
#include <vector>

#ifndef WITHOUT_IO
#include <ductus/io.hpp>
#endif

#ifndef WITHOUT_DITTO
#include <ditto/ditto.hpp>

bool times_a_gesture() {
  const ductus::Ink zed{.strokes = {{.x = {0, 80, 0, 80}, .y = {0, 0, 100, 100}}}};
  ditto::Predictor predictor{ditto::Model::builtin()};
  const auto timing = predictor.predict(zed);
  return timing && timing->duration_ms > 400 && timing->duration_ms < 2000;
}
#endif

#ifndef WITHOUT_PENID
#include <penid/penid.hpp>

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
#endif

int main() {
#ifndef WITHOUT_DITTO
  if (!times_a_gesture()) return 1;
#endif
#ifndef WITHOUT_PENID
  if (!names_the_writer()) return 2;
#endif
#ifndef WITHOUT_IO
  if (!ductus::read_ink("<svg><path d='M0 0h9'/></svg>")) return 3;
#endif
#if defined(DUCTUS_DISPATCH) && defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && ductus::chosen_isa() < ductus::Isa::avx2) return 4;
#endif
  std::printf("right on %s\n", isa_name(ductus::chosen_isa()).data());
}
