// Prints what this build of the library answers. Given a reference build's output on standard
// input, it fails if any answer is further from it than the stated tolerance.
#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include "../ditto/inks.hpp"
#include "../support/hands.hpp"
#include "ditto/repair.hpp"
#include "ditto/weights/paper.hpp"
#include "penid/penid.hpp"

#ifdef SECOND_UNIT
/// The duration of an ink from a translation unit with other -march flags.
double duration_in_second_unit(const ductus::Ink& ink);
#endif

namespace {

using namespace ditto::testing;
using namespace ductus::testing;

struct Answer {
  std::string name;
  double value;
  double tolerance;  ///< As a share of the value.

  bool operator==(const Answer&) const = default;
};

std::vector<Answer> answers(const penid::Profile& profile) {
  std::vector<Answer> all;
  for (const auto& model : {ditto::Model::builtin(), ditto::Model::paper()}) {
    for (const auto precision : {ditto::Precision::f32, ditto::Precision::int8}) {
      ditto::Predictor with(model, precision);
      const bool exact = precision == ditto::Precision::f32;
      for (const ductus::Ink& ink : {hand_drawing(), plot(circle, 50)}) {
        all.push_back({exact ? "duration_f32" : "duration_int8", with.predict(ink)->duration_ms,
                       exact ? 1e-3 : 2e-2});
      }
    }
  }
#ifdef SECOND_UNIT
  all[2].value = duration_in_second_unit(hand_drawing());
#endif

  ditto::Predictor with(ditto::Model::builtin(), ditto::Precision::f32);
  ductus::Ink ink = hand_drawing();
  ink.strokes[1].t[4] = ductus::unknown;
  all.push_back({"repairs", static_cast<double>(ditto::repair(with, ink)->size()), 0});
  all.push_back({"repaired_time", ink.strokes[1].t[4], 1e-4});
  ink.strokes[1].x[4] = ductus::unknown;
  all.push_back(
      {"nan_refused", with.predict(ink) || profile.identify(ink.strokes[1]) ? 0.0 : 1.0, 0});

  double right = 0, confidence = 0;
  for (const ductus::Stroke& stroke : scribbled_page({ann, bob, cy}, 30, 2).strokes) {
    const auto identity = profile.identify(stroke, {.closed_set = true});
    right += identity->writer == stroke.writer ? 1 : 0;
    confidence += identity->confidence;
  }
  all.push_back({"writers_right", right, 0});
  all.push_back({"confidence", confidence, 2e-2});
  return all;
}

}  // namespace

int main(int argc, char** /*argv*/) {
  const std::array pages{scribbled_page({ann, bob, cy}, 60, 1)};
  const auto profile = penid::enroll(pages);
  if (!profile) return 1;

#ifdef THREADS
  // One model and one profile, shared. The timeless stroke makes the profile learn a second metric.
  std::vector<std::vector<Answer>> each(THREADS);
  std::vector<std::thread> threads;
  threads.reserve(each.size());
  for (auto& own : each) {
    threads.emplace_back([&] {
      ductus::Stroke timeless = pages[0].strokes[0];
      timeless.t.clear();
      if (profile->identify(timeless)) own = answers(*profile);
    });
  }
  for (std::thread& thread : threads) thread.join();
  if (each != decltype(each)(THREADS, answers(*profile))) return 1;
#endif

  int status = 0;
  for (const Answer& answer : answers(*profile)) {
    if (argc == 1) {
      std::printf("%s %.9g\n", answer.name.c_str(), answer.value);
      continue;
    }
    double expected = 0;
    const bool read = std::scanf("%*s %lf", &expected) == 1;
    if (read && std::abs(answer.value - expected) <= answer.tolerance * std::abs(expected))
      continue;
    std::printf("%s is %.9g, not %.9g\n", answer.name.c_str(), answer.value, expected);
    status = 1;
  }
  return status;
}
