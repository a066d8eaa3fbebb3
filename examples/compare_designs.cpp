// Which is the quicker gesture for "delete": a Z or a cross in a box?
#include <array>
#include <cstdio>

#include <ditto/compare.hpp>
#include <ditto/ditto.hpp>

int main() {
  const std::array names{"boxed cross", "Z"};
  const std::array designs{ductus::Ink{.strokes = {{.x = {0, 0, 1, 1, 0}, .y = {0, 1, 1, 0, 0}},
                                                   {.x = {0, 1}, .y = {0, 1}},
                                                   {.x = {1, 0}, .y = {0, 1}}}},
                           ductus::Ink{.strokes = {{.x = {0, 1, 0, 1}, .y = {0, 0, 1, 1}}}}};

  ditto::Predictor predictor{ditto::Model::builtin()};
  const auto ranking = ditto::compare(predictor, designs);
  if (!ranking) {
    std::puts(ranking.error().message.c_str());
    return 1;
  }

  for (const ditto::RankedDesign& entry : *ranking) {
    std::printf("%zu. %s, %.0f ms\n", entry.rank, names[entry.design], entry.duration_ms);
  }
  if (ranking->back().rank == 1) std::puts("too close to call");
}
