#include <string>

#include "reading.hpp"

namespace ductus::testing {
namespace {

TEST_CASE("plain point lists") {
  const std::string one = "{strokes:[{x:[0,4],y:[1,3]}]}";
  const std::string two = "{strokes:[{x:[0,4],y:[1,3]},{x:[9],y:[7]}]}";
  expect_read("[[0,1],[4,3]]", one);
  expect_read("[\n[0,1],\n[4,3]\n]", one);
  expect_read("[0,1]\n[4,3]\n", one);
  expect_read(json("[{'x':0,'y':1},{'Y':3,'X':4}]"), one);
  expect_read(json("[{'X':0,'Y':1},{'Y':'3','X':'4'}]"), one);
  expect_read(json("{'x':[0,4],'y':[1,3]}"), one);
  expect_read(json("{'data':{'a':1},'points':[[0,1],[4,3]]}"), "{data:{a:1}," + one.substr(1));
  expect_read(json("{'columns':['y','n','x'],'data':[[1,'a',0],[3,'b',4]]}"), one);
  expect_refusal(json("{'columns':['x','y'],'data':[[1,2,3]]}"), "point 0");
  expect_read("[[],[[0,1],[4,3]],[[9,7]]]", two);
  expect_read(json("[[{'x':0,'y':1},{'x':4,'y':3}],[{'x':9,'y':7}]]"), two);
  expect_read(json("[{'x':[0,4],'y':[1,3]},{'x':[9],'y':[7]}]"), two);
  expect_read(json("{'strokes':[[[0,1],[4,3]],[[9,7]]]}"), two);
  expect_read(json("{'strokes':[{'points':[[0,1],[4,3]]},{'points':[[9,7]]}]}"), two);
  expect_read(json("[{'X':0,'Y':1,'ID':1},{'X':4,'Y':3,'ID':1},{'X':9,'Y':7,'ID':2}]"), two);
  expect_read("[[[[0,1],[4,3]]],[[[0,1],[4,3]],[[9,7]]]]", one + " " + two);
  expect_read(json("[{'name':'a','points':[[0,1]]},{'name':'b','points':[[4,3]]}]"),
              "{name:a,strokes:[{x:[0],y:[1]}]} {name:b,strokes:[{x:[4],y:[3]}]}");
  expect_read("[[5,5],[5,5]]", "{strokes:[{x:[5,5],y:[5,5]}]}");
  expect_refusal("[[0,1],[4]]", "point 1: it has 1 values");
  expect_refusal("[0,1,4,3]", "[[x, y], ...]");
  expect_refusal(json("[{'a':0,'b':1}]"), "--columns");
  expect_read(json("[{'a':0,'b':1},{'a':4,'b':3}]"), one, {.columns = "x=a,y=b"});
}

TEST_CASE("a point's third value is read rightly, or the doubt is named") {
  expect_read("[[0,1,0],[2,3,0],[4,5,8]]", "{strokes:[{x:[0,2,4],y:[1,3,5],t:[0,0,8]}]}");
  expect_read("[[[0,1,0],[2,3,8]],[[4,5,0],[6,7,9]]]",
              "{strokes:[{x:[0,2],y:[1,3],t:[0,8]},{x:[4,6],y:[5,7],t:[0,9]}]}");
  expect_read("[[0,1,0.2,0],[2,3,0.6,8],[4,5,0.4,16]]",
              "{strokes:[{x:[0,2,4],y:[1,3,5],t:[0,8,16],pressure:[0.2,0.6,0.4]}]}");
  const std::string flags = "[[10,20,0],[11,21,1],[12,22,1]]";
  expect_refusal(flags, "--format stroke3");
  expect_read(flags, "{points:shape,strokes:[{x:[10,21],y:[20,41]},{x:[33],y:[63]}]}",
              {.format = Format::stroke3});
  expect_read(flags, "{strokes:[{x:[10,11],y:[20,21]},{x:[12],y:[22]}]}",
              {.columns = "x,y,stroke_end"});
  expect_refusal("[[0,0,0.1],[1,1,0.2],[2,2,0.3]]", "--columns");
  expect_refusal("[[0,0,1],[1,1,1],[2,2,2],[3,3,2]]", "--columns");
}

TEST_CASE("sketch-rnn and Quick, Draw!") {
  const std::string sketch = "{points:shape,strokes:[{x:[8,8],y:[20,60]},{x:[-2],y:[68]}]}";
  const std::string three = "[[8,20,0],[0,40,1],[-10,8,1]]";
  expect_read(three, sketch);
  expect_read("[" + three + "," + three + "]", sketch + " " + sketch);
  expect_read("[[8,20,1,0,0],[0,40,0,1,0],[-10,8,0,1,0],[0,0,0,0,1],[0,0,0,0,1]]", sketch);
  expect_read("dx,dy,p\n8,20,0\n0,40,1\n-10,8,1", "{" + sketch.substr(14));
  expect_read(json("{'word':'cat','key_id':'52','drawing':[[[1,2],[3,4]]]}"),
              "{word:cat,key_id:52,points:shape,strokes:[{x:[1,2],y:[3,4]}]}");
  expect_read(json("{'drawing':[[[1,2,3],[4,5,6],[0,17,30]]]}"),
              "{points:sampled,strokes:[{x:[1,2,3],y:[4,5,6],t:[0,17,30]}]}");
  expect_read("[[[1,2],[3,4]],[[1,2,3],[4,5,6]]]",
              "{points:shape,strokes:[{x:[1,2],y:[3,4]},{x:[1,2,3],y:[4,5,6]}]}");
  expect_read("[[[1,2],[3,4]]]", "{points:shape,strokes:[{x:[1,2],y:[3,4]}]}",
              {.format = Format::quickdraw});
  expect_refusal(json("{'drawing':[[[1,2],[3]]]}"), "stroke 0, point 1: y has 1 values");
}

TEST_CASE("signature_pad keeps its clock and loses a pressure that never changes") {
  for (const std::string pressure : {"0", "0.5"}) {
    expect_read(
        json(joined(
            {"[{'penColor':'red','points':[{'time':1523730547109,'x':1,'y':2,'pressure':", pressure,
             "},{'time':1523730547117,'x':3,'y':4,'pressure':", pressure, "}]}]"})),
        "{points:sampled,strokes:[{x:[1,3],y:[2,4],t:[1523730547109,1523730547117],penColor:red}]"
        "}");
  }
}

TEST_CASE("Pointer Events logs lose their hover rows") {
  const std::string ink =
      "{pointerType:pen,points:sampled,strokes:[{x:[1,2],y:[1,2],t:[8,16]},{x:[4],y:[4],t:[40]}]}";
  expect_read(
      json("{'x':[0,1,2,3,4],'y':[0,1,2,3,4],'time':[0,8,16,24,40],'buttons':[0,1,1,32,3],"
           "'twist':[0,0,0,0,0],'tiltX':[0,0,0,0,0],'tiltY':[0,0,0,0,0],'pointerType':'pen'}"),
      ink);
  for (const bool has_buttons : {true, false}) {
    std::string rows;
    const auto add = [&](const std::string& type, int at, int time, int buttons) {
      const std::string place = std::to_string(at);
      rows += joined({"{'type':'pointer", type, "','screenX':9,'clientX':", place,
                      ",'clientY':", place, ",'timeStamp':", std::to_string(time),
                      ",'pointerType':'pen','pressure':", (buttons != 0 ? "0.5" : "0"),
                      (has_buttons ? ",'buttons':" + std::to_string(buttons) : ""), "}\n"});
    };
    add("move", 0, 0, 0);
    add("down", 1, 8, 1);
    add("move", 2, 16, 1);
    add("up", 2, 20, 0);
    add("move", 3, 24, 0);
    add("down", 4, 40, 1);
    add("leave", 4, 48, 0);
    expect_read(json(rows), ink);
    CHECK(read_back(json(rows + "{'type':\n")).starts_with(ink + " !line 8: "));
    std::ranges::replace(rows, '\n', ',');
    rows.back() = ']';
    expect_read(json("[" + rows), ink);
  }
}

TEST_CASE("fingers that are down together are simultaneous strokes") {
  const std::string ink = "{strokes:[{x:[1,2,3],y:[0,0,0]},{x:[7,8],y:[5,5],simultaneous:true}]}";
  expect_read("pointerId,x,y\n1,1,0\n2,7,5\n1,2,0\n2,8,5\n1,3,0", ink);
  expect_read("stroke,x,y\n1,1,0\n2,7,5\n1,2,0\n2,8,5\n1,3,0", ink);
  expect_read("pointerId,x,y\n1,1,0\n2,7,5", "{strokes:[{x:[1],y:[0]},{x:[7],y:[5]}]}");
}

TEST_CASE("other events among a pointer's change nothing") {
  expect_read(
      "type,x,y\npointerdown,1,1\nmousedown,1,1\nkeydown,,\npointermove,2,2\nmousemove,2,2\n"
      "keyup,,\npointermove,3,3\npointerup,3,3\nmouseup,3,3",
      "{points:sampled,strokes:[{x:[1,2,3],y:[1,2,3]}]}");
}

TEST_CASE("an object's keys go to each of its inks") {
  expect_read(
      json("{'hand':'left','name':'all','more':[1],'gestures':[{'name':'a','points':[[0,1]]},"
           "{'name':'b','points':[[4,3]]}]}"),
      "{name:a,hand:left,strokes:[{x:[0],y:[1]}]} {name:b,hand:left,strokes:[{x:[4],y:[3]}]}");
}

TEST_CASE("files that were joined may each start with a byte order mark") {
  const std::string file = json("\xef\xbb\xbf{'strokes':[]}\r\n");
  expect_read(file + file, "{strokes:[]} {strokes:[]}");
}

TEST_CASE("ink JSON obeys the flags for units where it is plainly in others") {
  const ReadOptions options{.time_unit = TimeUnit::seconds, .pressure_max = 200};
  for (const std::string values :
       {"'t':[0,0.008],'pressure':[50,100]", "'t':[0,8],'pressure':[0.25,0.5]"}) {
    expect_read(json("{'strokes':[{'x':[0,1],'y':[0,1]," + values + "}]}"),
                "{strokes:[{x:[0,1],y:[0,1],t:[0,8],pressure:[0.25,0.5]}]}", options);
  }
}

}  // namespace
}  // namespace ductus::testing
