#include <doctest/doctest.h>

#include <string>

#include "cli/program.hpp"

namespace ductus::testing {
namespace {

std::string numbered_ink(int number) {
  return R"({"id":)" + std::to_string(number) + R"(,"strokes":[{"x":[0,4.5],"y":[0,3]}]})" + "\n";
}

std::string numbered_inks(int first, int last) {
  std::string text;
  for (int number = first; number <= last; ++number) text += numbered_ink(number);
  return text;
}

TEST_CASE("output keeps the input's order on any number of threads") {
  const std::string inks = numbered_inks(1, 20000);
  for (const std::string threads : {"1", "2", "7"}) {
    const Run run = run_shell(Scratch(), "cat | ductus convert - --threads " + threads, inks);
    CHECK(run.status == 0);
    CHECK(run.err.empty());
    CHECK((run.out == inks));
  }
}

TEST_CASE("a broken line is reported by its number, and the rest go on") {
  const Scratch folder;
  folder.write("a.ndjson", numbered_inks(1, 700) + "{\"strokes\":[{\n" + numbered_inks(702, 900));
  const Run run = run_shell(folder, "ductus convert a.ndjson missing.json");
  CHECK(run.status == 1);
  CHECK(contains(run.err, "ductus: a.ndjson:701: "));
  CHECK(contains(run.err, "ductus: missing.json: No such file"));
  CHECK((run.out == numbered_inks(1, 700) + numbered_inks(702, 900)));
}

TEST_CASE("a line on a pipe is answered before the next one is sent") {
  const Scratch folder;
  folder.write("one", numbered_ink(1));
  const Run run = run_shell(folder, R"(mkfifo ask answer
      timeout 20 ductus convert - <ask >answer &
      exec 3>ask 4<answer
      for turn in 1 2 3; do cat one >&3; read -r line <&4; echo "$line"; done
      exec 3>&-; wait $!)");
  CHECK(run.status == 0);
  CHECK(run.out == numbered_ink(1) + numbered_ink(1) + numbered_ink(1));
}

TEST_CASE("a folder is read in name order, without hidden or foreign files") {
  const Scratch folder;
  folder.write("ink/b/c.JSON", numbered_ink(2));
  folder.write("ink/a.json", numbered_ink(1));
  folder.write("ink/.cache/d.json", numbered_ink(3));
  folder.write("ink/photo.png", "PNG");
  const Run run = run_shell(folder, "ductus convert ink");
  CHECK(run.status == 0);
  CHECK(run.out == numbered_inks(1, 2));
  CHECK(contains(run.err, "passed over 1 file"));
  CHECK(run_shell(folder, "mkdir empty && ductus convert empty").status == 1);
}

TEST_CASE("an ink from a folder is named after its file, unless it has an id") {
  const Scratch folder;
  folder.write("ink/ann/a.json", "[[1,2]]\n");
  folder.write("ink/b.json", "[[1,2]]\n[[3,4]]\n");
  const Run run = run_shell(folder, "ductus convert ink/ | cut -d, -f1");
  CHECK(run.out == "{\"id\":\"ann/a.json\"\n{\"id\":\"b.json:1\"\n{\"id\":\"b.json:2\"\n");
}

TEST_CASE("an output file that ends in .csv gets CSV, in order, from any command") {
  const Scratch folder;
  folder.write("a.json", numbered_inks(1, 300));
  const Run run =
      run_shell(folder, "ductus time a.json --threads 3 -o b.CSV && ductus convert b.CSV");
  CHECK(folder.read("b.CSV").starts_with("ink,stroke,x,y,t,"));
  CHECK((run.out == run_shell(folder, "ductus time a.json").out));
}

TEST_CASE("an output file never replaces the model") {
  const Run run =
      run_shell(Scratch(), "weights='" DUCTUS_SOURCE_DIR R"(/weights/default.safetensors'
      cp "$weights" model && ductus time --model model - -o model; cmp model "$weights")",
                numbered_ink(1));
  CHECK(run.status == 0);
  CHECK(contains(run.err, "would replace the input model"));
}

TEST_CASE("an output file never replaces an input") {
  const Scratch folder;
  const std::string spaced = " " + numbered_ink(1);
  folder.write("ink/a.json", spaced);
  for (const char* command :
       {"ductus convert ink/a.json -o ink/../ink/a.json", "ductus convert ink -o ink/a.json",
        "ln -s ink/a.json link && ductus convert ink/a.json -o link",
        "ductus convert - -o ink/a.json <ink/a.json", "ductus convert ink >>ink/a.json"}) {
    const Run run = run_shell(folder, command);
    CHECK(run.status == 1);
    CHECK(contains(run.err, "would replace the input"));
    CHECK(folder.read("ink/a.json") == spaced);
  }
}

TEST_CASE("a failed run leaves the old output file whole") {
  const Scratch folder;
  CHECK(run_shell(folder, "ductus convert - -o out.json", numbered_ink(1)).status == 0);
  CHECK(run_shell(folder, "ductus convert missing.json -o out.json").status == 1);
  const Run full = run_shell(folder, "trap '' XFSZ; ulimit -f 8; ductus convert - -o out.json",
                             numbered_inks(1, 5000));
  CHECK(full.status == 1);
  CHECK(contains(full.err, "cannot write out.json"));
  CHECK(folder.read("out.json") == numbered_ink(1));
  CHECK(run_shell(folder, "ls -A").out == "out.json\n");
}

TEST_CASE("an interrupted run leaves no file behind") {
  const Run run = run_shell(Scratch(), R"sh(mkfifo ask; mkdir out
      ductus convert - -o out/a.json <ask &
      exec 3>ask; echo '{"strokes":[]}' >&3
      for turn in $(seq 400); do [ -n "$(find out -type f -size +0)" ] && break; sleep 0.05; done
      ls -A out | wc -l; kill $!; wait $!; ls -A out | wc -l)sh");
  CHECK(run.out == "1\n0\n");
}

}  // namespace
}  // namespace ductus::testing
