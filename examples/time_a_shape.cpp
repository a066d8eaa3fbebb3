// A vector drawing has corners but no times. Time it, then get a point for each frame of an
// animation.
#include <cstdio>

#include <ditto/ditto.hpp>
#include <ditto/resample.hpp>

int main() {
  const ductus::Ink triangle{.strokes = {{.x = {50, 0, 100, 50}, .y = {0, 87, 87, 0}}}};

  ditto::Predictor predictor{ditto::Model::builtin()};
  const auto timing = predictor.predict(triangle);
  if (!timing) {
    std::puts(timing.error().message.c_str());
    return 1;
  }
  std::printf("%.0f ms; four people in five take from %.0f to %.0f ms\n", timing->duration_ms,
              timing->interval_ms->low, timing->interval_ms->high);

  const auto frames = ditto::perform(predictor, triangle, 60);
  if (!frames) {
    std::puts(frames.error().message.c_str());
    return 1;
  }
  std::printf("%zu frames at 60 Hz\n", frames->strokes[0].size());
}
