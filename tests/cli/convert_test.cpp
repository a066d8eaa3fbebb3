#include <doctest/doctest.h>

#include <string>

#include "cli/program.hpp"

namespace ductus::testing {
namespace {

TEST_CASE("convert writes CSV that reads back as the same inks") {
  const Scratch folder;
  const std::string ink = R"({"label":"=1+1","strokes":[{"x":[0,4],"y":[0,3],"pressure":[0,0]}]})";
  folder.write("a.json", ink + "\n" + ink);
  const Run run = run_shell(folder, "ductus convert a.json -o a.csv && ductus convert a.csv");
  CHECK(run.out == ink + "\n" + ink + "\n");
  CHECK(folder.read("a.csv").starts_with("ink,stroke,x,y,"));
  CHECK(run_shell(folder, "ductus convert a.json --to csv").out == folder.read("a.csv"));
}

TEST_CASE("the flags that messages name settle the doubt") {
  const std::string table = "a,b,c,force\n\"1,200\",2,0,50\n3,4,0.5,25\n";
  std::string flags;
  for (const std::string flag : {"--columns x=a,y=b,t=c", "--decimal point", "--time-unit s"}) {
    const Run run = run_ductus("convert -" + flags, table);
    CHECK(run.status == 1);
    CHECK(contains(run.err, flag.substr(0, flag.find(' '))));
    flags += " " + flag;
  }
  CHECK(run_ductus("convert - --pressure-max 100" + flags, table).out ==
        R"({"strokes":[{"x":[1200,3],"y":[2,4],"t":[0,500],"pressure":[0.5,0.25]}]})"
        "\n");
  CHECK(contains(run_ductus("convert - --format stroke3", "[[1,2,0],[3,4,1]]").out, "[1,4]"));
}

TEST_CASE("an empty pipe is no error, but an empty file is") {
  CHECK(run_ductus("convert -").status == 0);
  CHECK(contains(run_shell(Scratch(), ": >a.json; ductus convert a.json").err,
                 "a.json: it is empty"));
}

}  // namespace
}  // namespace ductus::testing
