// Writer identification on generated strokes: the speed table of docs/writers.md. The commands are
// those of the `ductus` program beside this one, on one thread, reading and printing included.
#include <benchmark/benchmark.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <string>
#include <utility>

#include "../tests/support/hands.hpp"
#include "../tests/support/scratch.hpp"
#include "ductus/io/json/write.hpp"
#include "penid/features.hpp"
#include "penid/profile.hpp"

namespace {

using penid::Method;

ductus::Ink page_of(std::size_t strokes, std::size_t writers, std::uint64_t seed) {
  return scribbled_page(ductus::testing::crowd(writers, 1), strokes, seed, 8);
}

/// Times `work` on strokes that were not enrolled, a different one each time.
template <class Work>
void each_stroke(benchmark::State& state, Work work) {
  const ductus::Ink page = page_of(512, 10, 3);
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(work(page.strokes[next++ % page.strokes.size()]));
  }
}

void features(benchmark::State& state, Method method) {
  each_stroke(state, [method](const ductus::Stroke& stroke) {
    return penid::detail::features_of(method, stroke, penid::Channels::all);
  });
}

void identify(benchmark::State& state, Method method) {
  const ductus::Ink page = page_of(static_cast<std::size_t>(state.range(0)), 10, 2);
  const penid::Profile profile = *penid::enroll(std::span(&page, 1), {method});
  each_stroke(state, [&](const ductus::Stroke& stroke) { return profile.identify(stroke); });
}

// Enrolling is too slow to repeat while the library looks for a number of iterations.
void enrolled_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1'000)->Arg(10'000)->Iterations(20'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(features, learned, Method::learned)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(features, paper, Method::paper)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(identify, learned, Method::learned)->Apply(enrolled_sizes);
BENCHMARK_CAPTURE(identify, paper, Method::paper)->Apply(enrolled_sizes);

/// Runs `ductus` on generated pages, which it keeps in a folder of its own.
class Commands {
 public:
  explicit Commands(std::filesystem::path program) : program_(std::move(program)) {}

  /// Times `ductus COMMAND PAGE`. There is a `team.penid` of 1,000 other strokes by its writers.
  void add(const std::string& command, std::size_t strokes, std::size_t writers) const {
    const std::string name =
        command + "/strokes:" + std::to_string(strokes) + "/writers:" + std::to_string(writers);
    const auto measure = [=, this](benchmark::State& state) {
      bool ran = run("enroll --force -o team.penid " + page(1'000, writers, 4));
      const std::string line = command + " " + page(strokes, writers, 2);
      for ([[maybe_unused]] auto iteration : state) ran = ran && run(line);
      if (!ran) state.SkipWithError(("it failed; is " + program_.string() + " built?").c_str());
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->Iterations(strokes <= 1'000 && !command.starts_with("evaluate") ? 5 : 1)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }

 private:
  [[nodiscard]] std::string page(std::size_t strokes, std::size_t writers,
                                 std::uint64_t seed) const {
    std::string name = std::to_string(strokes) + "-" + std::to_string(writers) + "-" +
                       std::to_string(seed) + ".json";
    if (std::filesystem::exists(folder_.path(name))) return name;
    ductus::Ink ink = page_of(strokes, writers, seed);
    for (ductus::Stroke& stroke : ink.strokes) {  // to as many digits as a pen reports
      for (auto* channel :
           {&stroke.x, &stroke.y, &stroke.pressure, &stroke.tilt_x, &stroke.tilt_y}) {
        for (double& value : *channel) value = std::round(value * 1000) / 1000;
      }
    }
    folder_.write(name, to_ink_json(ink));
    return name;
  }

  [[nodiscard]] bool run(const std::string& arguments) const {
    const std::string line = "cd '" + folder_.path().string() + "' && '" + program_.string() +
                             "' " + arguments + " --threads 1 >/dev/null 2>&1";
    return std::system(line.c_str()) == 0;
  }

  std::filesystem::path program_;
  ductus::testing::Scratch folder_;
};

}  // namespace

int main(int count, char** arguments) {
  const Commands commands(std::filesystem::absolute(arguments[0]).replace_filename("ductus"));
  for (const char* command :
       {"convert", "enroll --force -o new.penid", "identify --profile team.penid",
        "identify --profile team.penid --context", "cluster", "outliers"}) {
    for (const std::size_t strokes : {100U, 1'000U, 10'000U, 100'000U}) {
      commands.add(command, strokes, 10);
    }
    commands.add(command, 10'000, 50);
  }
  for (const std::size_t strokes : {100U, 1'000U, 10'000U}) {
    commands.add("evaluate writers", strokes, 10);
  }
  commands.add("evaluate writers", 10'000, 50);
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
