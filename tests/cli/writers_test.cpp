#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include "cli/program.hpp"
#include "ductus/io/json/write.hpp"
#include "support/hands.hpp"

namespace ductus::testing {
namespace {

/// A folder with Ann and Bob in team.json, a stroke each by Ann and a stranger in page.json, and
/// the team's profile by the paper's method, which is quick to learn.
struct Whiteboard : Scratch {
  Whiteboard() {
    write("team.json", to_ink_json(scribbled_page({ann, bob}, 60, 1)));
    write("page.json", to_ink_json(scribbled_page({ann, stranger}, 2, 2)));
    REQUIRE(run("enroll --method paper -o team.penid team.json").status == 0);
  }
  [[nodiscard]] Run run(const std::string& arguments) const {
    return run_shell(*this, "ductus " + arguments);
  }
};

TEST_CASE("enroll says what it uses, and identify names members but not strangers") {
  const Whiteboard board;
  const Run enrolled = board.run("enroll -o new.penid team.json");
  CHECK(enrolled.err ==
        "new.penid: 2 writers, 60 strokes; learned method, using position, time, pressure, tilt\n");
  using std::filesystem::perms;
  CHECK(std::filesystem::status(board.path("new.penid")).permissions() ==
        (perms::owner_read | perms::owner_write));

  const Run open = board.run("identify --profile new.penid page.json");
  CHECK(contains(open.out, R"("predicted_writer":"ann","confidence":)"));
  CHECK(contains(open.out, R"("predicted_writer":null)"));
  CHECK(contains(board.run("identify --profile new.penid --context page.json").out, "null"));
  const Run closed = board.run("identify --profile new.penid --closed-set page.json");
  CHECK(closed.status == 0);
  CHECK_FALSE(contains(closed.out, "null"));
}

TEST_CASE("no command replaces a profile unasked, or writes one from part of its input") {
  const Whiteboard board;
  board.write("broken.json", "{\"strokes\": [");
  const std::string before = board.read("team.penid");
  for (const std::string command :
       {"enroll -o team.penid page.json", "enroll --force -o team.penid page.json broken.json",
        "identify --profile team.penid -o team.penid page.json",
        "profile add team.penid page.json broken.json", "profile forget team.penid nobody"}) {
    CAPTURE(command);
    CHECK(board.run(command).status == 1);
    CHECK((board.read("team.penid") == before));
  }
  const Run forced = board.run("enroll --force -o team.penid page.json");
  CHECK(contains(forced.err, "left out 1 stroke"));
  CHECK(contains(forced.err, "ann has only 1 stroke"));
  CHECK((board.read("team.penid") != before));
}

TEST_CASE("a save that is killed, or finds no room, leaves the old profile whole") {
  const Whiteboard board;
  const std::string before = board.read("team.penid");
  const std::string edit = "ulimit -c 0; ulimit -f 8; ductus profile rename team.penid ann zoe";
  CHECK(contains(run_shell(board, "trap '' XFSZ; " + edit).err, "cannot write team.penid"));
  CHECK(run_shell(board, edit).status != 0);
  CHECK((board.read("team.penid") == before));
}

TEST_CASE("the profile commands edit in place") {
  const Whiteboard board;
  Ink relabelled = scribbled_page({ann, bob}, 1, 1);
  relabelled.strokes[0].writer = "bob";
  board.write("relabelled.json", to_ink_json(relabelled));
  board.write("cy.json", to_ink_json(scribbled_page({cy}, 5, 3)));
  const auto writers_after = [&](const std::string& edit) {
    CHECK(board.run("profile " + edit).status == 0);
    const std::string shown = board.run("profile show team.penid").out;
    return shown.substr(shown.find("strokes\n") + 8);
  };
  CHECK(writers_after("correct team.penid relabelled.json") ==
        "ann          29\nbob          31\n");
  CHECK(contains(writers_after("add team.penid cy.json"), "cy            5"));
  CHECK(contains(writers_after("rename team.penid ann zoe"), "zoe          29"));
  CHECK(writers_after("merge team.penid cy bob") == "bob          36\nzoe          29\n");
  CHECK(writers_after("forget team.penid zoe") == "bob          36\n");
}

TEST_CASE("what is not a profile, or not labelled, is named as such") {
  const Whiteboard board;
  CHECK(contains(board.run("identify --profile team.json page.json").err, "not a writer profile"));
  CHECK(contains(board.run("identify --profile absent page.json").err, "cannot read absent"));
  CHECK(
      contains(run_ductus("enroll -o p -", R"({"strokes":[{"x":[0],"y":[0]}]})").err, "`writer`"));
}

TEST_CASE("cluster and outliers write their findings onto the page") {
  Ink page = scribbled_page({ann, bob}, 80, 4, 8);
  const Run clustered = run_ductus("cluster -", to_ink_json(page));
  CHECK(contains(clustered.out, R"("writer_count":2)"));
  CHECK(contains(clustered.out, R"("cluster":1)"));
  CHECK(
      contains(run_ductus("cluster --writers 1 -", to_ink_json(page)).out, R"("writer_count":1)"));

  page.strokes.push_back(scribbled_page({stranger}, 1, 5).strokes[0]);
  const Run ranked =
      run_ductus("outliers --false-alarm-rate 0.1 - | ductus convert -", to_ink_json(page));
  CHECK(contains(ranked.out, R"("unusual_count":1,"false_alarm_rate":0.1)"));
  CHECK(contains(ranked.out, R"("verdict":"unusual","outlier_rank":1,)"));
  CHECK(contains(ranked.out, R"("differs_in":{")"));
}

TEST_CASE("evaluate writers shows unseen pages first, beside the paper's method") {
  std::string pages;
  for (const Hand& hand : {ann, bob, ann, bob}) {
    pages += to_ink_json(scribbled_page({hand}, 15, pages.size())) + "\n";
  }
  const Run run = run_ductus("evaluate writers --folds 2 -", pages);
  CHECK(run.status == 0);
  CHECK(run.out.find("unseen pages") < run.out.find("shuffled folds"));
  for (const char* part :
       {"learned  confidence   paper", "teams of 2", "drawn by  ann  bob", "ann to bob"}) {
    CHECK_MESSAGE(contains(run.out, part), run.out);
  }
}

}  // namespace
}  // namespace ductus::testing
