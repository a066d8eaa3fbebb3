#include <doctest/doctest.h>

#include "program.hpp"

namespace ductus::testing {

TEST_CASE("plot writes one SVG, names each ink, and leaves no file when it fails") {
  const Scratch folder;
  folder.write("line.csv", "x,y\n0,0\n90,40\n");
  folder.write("z.json", R"({"label":"Z","strokes":[{"x":[0,80,0,80],"y":[0,0,99,99]}]})");
  CHECK(run_shell(folder, "ductus plot \"$PWD/line.csv\" z.json --kind velocity -o both.svg")
            .status == 0);
  CHECK(contains(folder.read("both.svg"), "Velocity profile: line.csv<"));
  CHECK(contains(folder.read("both.svg"), "Velocity profile: Z<"));

  const Run piped =
      run_shell(folder, "ductus time --duration 800 z.json | ductus plot --kind animation -");
  CHECK(contains(piped.out, "predicted, 800 ms"));

  const Run untimed = run_shell(folder, "ductus plot --recorded z.json -o none.svg");
  CHECK(untimed.status == 1);
  CHECK(contains(untimed.err, "stroke 0 has no times"));
  CHECK(!std::filesystem::exists(folder.path("none.svg")));
}

}  // namespace ductus::testing
