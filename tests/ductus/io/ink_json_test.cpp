#include <sstream>
#include <string>

#include "reading.hpp"

namespace ductus::testing {
namespace {

TEST_CASE("ink JSON is written back as it was read") {
  const std::string line = json(
      "{'id':12345678901234567890123,'note':{'a':[1.50,null,true]},'half':'\\ud83d','writer':'ann',"
      "'points':'clocked','strokes':[{'x':[0,4],'y':[-0,3.25],'t':[1523730547109,null],"
      "'pressure':[0.5,0.5],'tilt_x':[0,0],'tilt_y':[-5,1e-07],'recorded_t':[null,2],"
      "'estimated':[false,true],'colour':'r\\'d\\n','writer':7},"
      "{'x':[9],'y':[0],'t':[0.001],'estimated':true,'simultaneous':true},{'x':[],'y':[]}]}");
  const Ink ink = ink_of(line);
  CHECK(to_ink_json(ink) == line);
  CHECK(to_ink_json(*parse_ink_json(line)) == line);
  CHECK(ink.writer_of(ink.strokes[0]) == "7");
  CHECK(ink.writer_of(ink.strokes[1]) == "ann");
  CHECK(ink.strokes[0].fields.get("colour") == "r\"d\n");
  CHECK(ink_of(R"({"a":"\u00e9\ud83d\ude00","strokes":[]})").fields.get("a") == "é😀");
  expect_read(json("{'strokes':[{'x':[1],'y':[2],'estimated':[false],'t':null}],'n':[NaN, 1]}"),
              "{n:[null,1],strokes:[{x:[1],y:[2]}]}");
}

TEST_CASE("a file holds one ink, an array of them or one a line") {
  const std::string a = json("{'id':1,'strokes':[]}");
  const std::string b = json("{'id':2,'strokes':[]}");
  const std::string both = "{id:1,strokes:[]} {id:2,strokes:[]}";
  expect_read(a + "\n" + b, both);
  expect_read("\xef\xbb\xbf\r\n" + a + "\r\n\r\n" + b + "\r\n", both);
  expect_read("[" + a + "," + b + "]", both);
  expect_read("[\n " + a + ",\n " + b + "\n]\n", both);
  expect_read(json("{\n'id': 1,\n'strokes': [\n]\n}\n{\n'id': 2,\n'strokes': []\n}"), both);
  expect_read(json("{'inks':[") + a + "," + b + "]}", both);
  expect_refusal("[" + a + "," + b, "cut short");
  expect_read("[ ]", "");
  expect_refusal(" \n", "empty");
}

TEST_CASE("a broken line costs only that line, even if it is the first") {
  const std::string good = json("{'strokes':[]}\n");
  for (const std::string bad : {"{\"strokes\":[{\"x\":[1,", "nonsense", "{}", "{\"a\":\"b"}) {
    CAPTURE(bad);
    const std::string first = read_back(joined({bad, "\n", good, good}));
    CHECK(first.starts_with("!line 1: "));
    CHECK(first.ends_with(" {strokes:[]} {strokes:[]}"));
    const std::string third = read_back(joined({good, "\n", bad, "\n", good}));
    CHECK(third.starts_with("{strokes:[]} !line 3: "));
    CHECK(third.ends_with(" {strokes:[]}"));
  }
}

TEST_CASE("bad ink JSON is refused by stroke and point") {
  const auto second = [](const std::string& stroke) {
    return json("{'strokes':[{'x':[0],'y':[0]},{" + stroke + "}]}");
  };
  expect_refusal(second("'x':[1,NaN],'y':[1,2]"), "stroke 1, point 1: x is not a finite");
  expect_refusal(second("'x':[1,2],'y':[null,2]"), "stroke 1, point 0: y is not a finite");
  expect_refusal(second("'x':[1,2],'y':[1]"), "stroke 1, point 1: y has 1 values");
  expect_refusal(second("'x':[1],'y':[1],'t':[1e999]"), "stroke 1, point 0: t is beyond");
  expect_refusal(second("'x':[1],'y':[1],'recorded_t':[1,2]"), "recorded_t has 2 values");
  expect_refusal(second("'x':[1,2,'3'],'y':[1]"), "stroke 1, point 2 of x: expected a number");
  expect_refusal(second("'y':[1]"), "stroke 1, x is missing");
  expect_refusal(second("'x':[],'y':[],'n':007"), "a JSON number");
  expect_refusal(second("'x':[],'y':[],'n':'\xe9'"), "UTF-8");
  expect_refusal(json("{'points':'spline','strokes':[]}"), "not sampled, clocked or shape");
  expect_refusal(json("{\n'strokes':\n[{'x':[1] 'y':[1]}]}"), "at line 3, column 11");
  CHECK(!parse_ink_json(json("{'strokes':[]} x")));
}

TEST_CASE("a stream is read as bytes are, and a file's errors name it") {
  const std::string line = json("{'strokes':[{'x':[1,2],'y':[3,4]}]}");
  for (const std::string& text :
       {repeated(line + "\n", 5000), joined({"[", repeated(line + ",", 4999), line, "]"})}) {
    std::istringstream stream(text);
    const auto inks = InkReader(stream).all();
    REQUIRE(inks);
    CHECK(inks->size() == 5000);
    CHECK(std::ranges::all_of(*inks, [&](const Ink& ink) { return to_ink_json(ink) == line; }));
  }
  const Scratch folder;
  folder.write("a.json", line + "\n{");
  CHECK(contains(read_ink_file(folder.path("a.json")).error().message, "a.json: line 2: "));
  CHECK(contains(read_ink_file(folder.path()).error().message, "folder"));
}

}  // namespace
}  // namespace ductus::testing
