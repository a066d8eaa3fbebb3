// When does a hand reach each point of a gesture? Here the points are a touch screen's events, in
// the caller's own arrays.
#include <array>
#include <cstdio>

#include <ditto/ditto.hpp>

int main() {
  const std::array<double, 16> x{10, 12, 17, 25,  33,  39,  42,  45,
                                 52, 65, 83, 101, 116, 126, 131, 132};
  const std::array<double, 16> y{60, 64, 73, 88, 102, 111, 114, 112, 103, 86, 63, 41, 24, 13, 8, 7};
  const std::array strokes{ductus::StrokeView{.x = x, .y = y}};

  ditto::Predictor predictor{ditto::Model::builtin()};
  const auto timing = predictor.predict({strokes});
  if (!timing) {
    std::puts(timing.error().message.c_str());
    return 1;
  }

  for (std::size_t i = 0; i < x.size(); ++i) {
    std::printf("(%3.0f, %3.0f) at %3.0f ms, %.2f pixels/ms\n", x[i], y[i], timing->t[i],
                timing->speed[i]);
  }
}
