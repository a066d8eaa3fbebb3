#include <locale>
#include <string>
#include <vector>

#include "reading.hpp"

namespace ductus::testing {
namespace {

TEST_CASE("a table reads the same however it was saved") {
  const std::string ink = "{strokes:[{x:[1.5,1200],y:[2,-4.25],t:[0,8]}]}";
  for (const char* text : {
           "x,y,t\n1.5,2,0\n1200,-4.25,8\n",
           "\xef\xbb\xbfMy x and y, 2024\r\n\r\nX;Y;T\r\n1,5;2;0\r\n;;\r\n\r\n1200;-4,25;8\r\n",
           "sep=;\nx;y;t;\n1,5;2;0;\n1.200,0;\u22124,25;8;",
           "[Session 1]\nTime (s)\tPos X\tPos Y\r0\t1.5\t2\r0.008\t1200\t-4.25",
           "\"x\", \"y\", \"t\"\n\"1,5\", 2, 0\n\"1 200\", \"-4,25\", 8",
           "x y data\n# x y t\n  x   y  t\n 1.5  2  0\n# a note\n1.2e3 -4.25 +8\n",
           "x|y|time\npx|px|us\n1.5|2|0\n1200|-4.25|8000",
           ",x,y,t\n0,1.5,2,0\n1,1200,-4.25,8",
           "x,y,dt_ms\n1.5,2,0\n1200,-4.25,8",
           "x,y,time\n1.5,2,1970-01-01T00:00:00Z\n1200,-4.25,1970-01-01 00:00:00.008",
           "x;y;time\n1,5;2;0:00:00,000\n1200;-4,25;0:00:00,008",
           "x,y,time\n1.5,2,00:00.000\n1200,-4.25,00:00.008",
           "x,y,time\n1.5,2,0 days 00:00:00\n1200,-4.25,0 days 00:00:00.008000",
           "absX,absY,timeInSeconds\n1.5,2,0\n1200,-4.25,0.008",
           "x,y,unix_time\n1.5,2,0\n1200,-4.25,8",
           "1.5,2,0\n1200,-4.25,8",
           "Pen log\n1,5 2 0\n1200 -4,25 8",
       }) {
    expect_read(text, ink);
  }
  expect_read("a,b,c,x\n0,1.5,2,9\n8,1200,-4.25,9", ink, {.columns = "x=B,y=c,t=a"});
  expect_read("0,7,1.5,2\n8,7,1200,-4.25", ink, {.columns = "t,-,x,y"});

  struct CommaDecimals : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale usual = std::locale::global({std::locale(), new CommaDecimals});
  expect_read("x,y,t\n1.5,2,0\n1200,-4.25,8\n", ink);
  std::locale::global(usual);
}

TEST_CASE("a table in doubt names the flag that settles it") {
  expect_refusal("a,b\n1,2", "--columns x=NAME");
  expect_refusal("x,y\n1,2", "no column is named", {.columns = "t=when"});
  expect_refusal("x,y\n1,2", "--columns", {.columns = "z=x"});
  expect_refusal("x,y,X\n1,2,3", "two columns");
  expect_refusal("1523730547109,1,2\n1523730547117,3,9", "t,x,y");
  expect_refusal("x,y,t\n1,2,12:30", "not a number");
  expect_refusal("x,y\n", "no points");
  CHECK(read_back("a,1,2,3").ends_with("there are no points"));
  expect_refusal("x,y,t\n\"1\" 2,3", "line 2");
  const std::string grouped = "x,y\n\"1,200\",5";
  expect_refusal(grouped, "--decimal");
  expect_refusal("x;y\n1.200;5,5", "--decimal");
  expect_read(grouped, "{strokes:[{x:[1200],y:[5]}]}", {.decimal = DecimalMark::point});
  expect_read(grouped, "{strokes:[{x:[1.2],y:[5]}]}", {.decimal = DecimalMark::comma});
  expect_refusal("label,x,y\n\xe9,1,2", "UTF-8");
  expect_refusal(std::string("\xff\xfex\0,\0y\0", 8), "UTF-16");
  expect_refusal(std::string("\x1f\x8b\x08\0", 4), "unpack");
  expect_refusal("Dear reader,\nhello.", "not ink in a known format");
}

TEST_CASE("a broken row is reported, and the rest are read") {
  expect_read("x,y\n1,2\n3,oops\n\n5\n\"6,7\n1,5,2,5\n8,9",
              "{strokes:[{x:[1,8],y:[2,9]}]} !line 3: y is oops, not a number "
              "!line 5: it has only one of x and y !line 6: x is 6, not a number "
              "!line 7: it has 4 cells, not 2");
}

TEST_CASE("strokes are told apart in each usual way") {
  const std::string ink = "{strokes:[{x:[1,2],y:[1,2]},{x:[5,6],y:[5,6]}]}";
  for (const char* text : {
           "x,y,stroke\n1,1,a\n2,2,a\n5,5,b\n6,6,b",
           "x,y,stroke\n1,1,1\n2,2,\n5,5,2\n6,6,",
           "x,y,path_id\n1,1,7\n2,2,7\n5,5,8\n6,6,8",
           "x,y,segment\n1,1,0\n2,2,0\n5,5,1\n6,6,1",
           "x,y,button\n1,1,1\n2,2,1\n3,3,0\n5,5,1\n6,6,1\n7,7,0",
           "x,y,idx\n1,1,0\n2,2,0\n5,5,1\n6,6,1",
           "x,y,idx\n1,1,0\n2,2,1\n5,5,0\n6,6,1",
           "x,y,pen_down\n0,0,false\n0,0,false\n1,1,true\n2,2,true\n3,3,false\n5,5,true\n6,6,true",
           "x,y,pen_up\n1,1,0\n2,2,1\n5,5,0\n6,6,1",
           "x,y,in_air\n1,1,0\n2,2,0\n3,3,1\n4,4,1\n5,5,0\n6,6,0",
           "x,y,pressure\n0,0,0\n1,1,.5\n2,2,.5\n3,3,0\n5,5,.5\n6,6,.5",
           "x,y,p\n1,1,0\n2,2,1\n5,5,0\n6,6,1",
           "x,y\n1,1\n2,2\nNaN,NaN\n5,5\n6,6",
       }) {
    expect_read(text, ink);
  }
  expect_read("x,y,action\n1,1,0\n2,2,2\n2,2,1\n5,5,0\n6,6,1", "{points:sampled," + ink.substr(1));
  expect_read("x,y,idx\n1,1,0\n2,2,1\n5,5,2", "{strokes:[{x:[1,2,5],y:[1,2,5]}]}");
  expect_read("x,y,state\n1,1,began\n2,2,moved\n2,2,ended\n5,5,began\n6,6,ended",
              "{points:sampled," + ink.substr(1));
  expect_read("x,y,button\n1,1,0\n2,2,-1", "{strokes:[{x:[1,2],y:[1,2]}]}");
  expect_refusal("x,y,buttons\n1,1,0\n2,2,0", "never down");
}

TEST_CASE("a table holds several inks, with their labels and writers") {
  expect_read(
      "id,Label,subject,hand,x,y\na,\"V, \"\"big\"\"\",ann,left,1,1\na,,,,2,2\nb,O,bo,right,3,3",
      "{id:a,label:V, \\big\\,hand:left,writer:ann,strokes:[{x:[1,2],y:[1,2]}]} "
      "{id:b,label:O,hand:right,writer:bo,strokes:[{x:[3],y:[3]}]}");
  expect_read("writer,x,y\nann,1,1\nbo,2,2",
              "{strokes:[{x:[1],y:[1],writer:ann},{x:[2],y:[2],writer:bo}]}");
  expect_read("x,y,label\n1,2,a;x;y;b", "{label:a;x;y;b,strokes:[{x:[1],y:[2]}]}");
  expect_read("Axes;x;y\nx,y\n1,2", "{strokes:[{x:[1],y:[2]}]}");
  expect_read("writer,writer,a,x,y\nann,ann,b,1,2", "{a:b,writer:ann,strokes:[{x:[1],y:[2]}]}");
  expect_read("p,state,x,y\nP01,ok,1,1", "{p:P01,state:ok,strokes:[{x:[1],y:[1]}]}");
  expect_read("x,y\n1,1\nx,y\n2,2", "{strokes:[{x:[1],y:[1]}]} {strokes:[{x:[2],y:[2]}]}");
}

TEST_CASE("times come out in milliseconds") {
  const auto timed = [](double start, double step) {
    std::string text = "x,y,t\n";
    for (int row = 0; row < 30; ++row) {
      text += "1,1," + to_text(start + step * (row + (row > 20 ? 5000 : 0))) + "\n";
    }
    return text;
  };
  const auto interval = [](const std::string& text, TimeUnit unit = TimeUnit::automatic) {
    const std::vector<double> t = ink_of(text, {.time_unit = unit}).strokes[0].t;
    return (t[10] - t[0]) / 10;
  };
  CHECK(interval(timed(1523730547109, 8)) == 8);
  CHECK(interval(timed(1523730547.109, 0.008)) == 8);
  CHECK(interval(timed(0, 0.008)) == 8);
  CHECK(interval(timed(0, 8e3)) == 8);
  CHECK(interval(timed(5e13, 8e6)) == 8);
  CHECK(interval(timed(1722443386312, 0.008)) == doctest::Approx(8).epsilon(0.01));
  expect_refusal(timed(0, 0.5), "--time-unit");
  expect_refusal(timed(0, 1500), "--time-unit");
  CHECK(interval(timed(0, 0.5), TimeUnit::seconds) == 500);
}

TEST_CASE("pressure and angles come out in the units of a stroke") {
  const auto pressure = [](const std::string& rows, double full = 0) {
    return ink_of("x,y,force\n" + rows, {.pressure_max = full}).strokes[0].pressure;
  };
  CHECK(pressure("0,0,4.17\n1,1,2.085") == std::vector{1.0, 0.5});
  CHECK(pressure("0,0,2.5\n1,1,1") == std::vector{0.6, 0.24});
  CHECK(pressure("0,0,1023\n1,1,341") == std::vector{1.0, 0.333333});
  CHECK(pressure("0,0,50\n1,1,25", 100) == std::vector{0.5, 0.25});
  CHECK(pressure("0,0,128\n1,1,128").empty());
  for (const char* pose :
       {"tiltX,tiltY\n0,0,40.893,26.565", "azimuth,altitude\n0,0,30,45",
        "azimuthAngle,altitudeAngle\n0,0,0.5235988,0.7853982", "azimuth,altitude\n0,0,1200,450",
        "azimuth,tilt\n0,0,1200,450", "orientation,tilt\n0,0,-1.0471976,0.7853982"}) {
    expect_read(std::string("x,y,") + pose,
                "{strokes:[{x:[0],y:[0],tilt_x:[40.893],tilt_y:[26.565]}]}");
  }
  expect_read("x,y,azimuth,altitude\n0,0,0,0", "{strokes:[{x:[0],y:[0]}]}");
  expect_refusal("x,y,tilt_x,tilt_y\n0,0,4089,2656", "more than 90 degrees");
}

TEST_CASE("in .svc a button of 0 is in the air, and in SVC2004 it starts a stroke") {
  expect_read(
      "4\n0 0 0 0 0 900 0\n1 2 0.008 1 1200 450 1023\n2 3 0.016 0 1200 450 0\n3 4 0.024 1 1200 450 "
      "341\n",
      "{assumed_pressure_max:1023,points:sampled,strokes:[{x:[1],y:[-2],t:[8],tilt_x:[40.893],tilt_"
      "y:[26.565]},"
      "{x:[3],y:[-4],t:[24],pressure:[0.333333],tilt_x:[40.893],tilt_y:[26.565]}]}");
  const std::string signature = "4\r\n1 1 0 0\r\n2 2 10 1\r\n5 5 90 0\r\n6 6 100 1\r\n";
  expect_read(
      signature,
      "{points:sampled,strokes:[{x:[1,2],y:[-1,-2],t:[0,10]},{x:[5,6],y:[-5,-6],t:[90,100]}]}");
  CHECK(ink_of(signature, {.format = Format::svc}).strokes[0].size() == 1);
  CHECK(ink_of("3\n1 1 0 0 0 900 50\n2 2 10 0 0 900 60\n3 3 20 1 0 900 70").strokes.size() == 2);
  expect_refusal("40" + signature.substr(1), "cut short");
}

TEST_CASE("UNIPEN") {
  expect_read(
      ".VERSION 1.0\n.COMMENT two\n 1 2\n.COORD X Y\n.X_POINTS_PER_MM 10\n.Y_POINTS_PER_INCH 508\n"
      ".POINTS_PER_SECOND 100\n.WRITER_ID ann\n.SEGMENT WORD 0-2 OK \"hi\"\n"
      ".PEN_DOWN\n 1 2\n .5 4\n.PEN_UP\n 9 9\n.PEN_DOWN 5 6\n.PEN_DOWN\n.PEN_UP\n",
      "{label:hi,rate_hz:100,writer:ann,points:clocked,strokes:[{x:[1,0.5],y:[-1,-2],t:[0,10]},{x:["
      "5],y:[-3],t:[30]}]}");
  expect_read(
      ".COORD X Y\n.POINTS_PER_SECOND 100\n.PEN_DOWN 1 1\n.DT 200\n.PEN_DOWN\n.PEN_DOWN 2 2\n"
      ".PEN_UP\n.PEN_DOWN 3 3",
      "{rate_hz:100,points:clocked,strokes:[{x:[1],y:[-1],t:[0]},{x:[2],y:[-2],t:[210]},"
      "{x:[3],y:[-3],t:[0]}]}");
  expect_read(".COORD T X Y Z P\n.PEN_DOWN\n0 1 2 9 51\n8 3\n4 9 102\n9 x\n",
              "{assumed_pressure_max:255,strokes:[{x:[1,3],y:[-2,-4],t:[0,8],pressure:[0.2,0.4]}]} "
              "!line 6: x is not a number");
  expect_refusal(".COORD X Y\n.PEN_DOWN\n1 2\n3\n.PEN_UP", ".COORD");
}

TEST_CASE("pressure in per cent, or a little past 1, is not taken for another scale") {
  for (const char* text : {"x,y,Pressure (%)\n0,0,50\n1,1,25", "x,y,pressure\n0,0,50%\n1,1,25 %"}) {
    expect_read(text, "{strokes:[{x:[0,1],y:[0,1],pressure:[0.5,0.25]}]}");
  }
  CHECK(ink_of("x,y,pressure\n0,0,1.2\n1,1,0.6").strokes[0].pressure == std::vector{1.0, 0.5});
}

TEST_CASE("a light and a heavy hand's files come to share a scale of pressure") {
  std::vector<Ink> inks;
  for (const char* rows :
       {"0,0,51\n1,1,204", "0,0,204\n1,1,2047", "0,0,2.5\n1,1,1", "0,0,.2\n1,1,.4"}) {
    inks.push_back(ink_of(std::string("x,y,pressure\n") + rows));
  }
  share_pressure_scale(inks);
  CHECK(inks[0].strokes[0].pressure[1] == doctest::Approx(inks[1].strokes[0].pressure[0]));
  CHECK(inks[0].fields.get("assumed_pressure_max") == "2047");
  CHECK(inks[2].strokes[0].pressure == std::vector{0.6, 0.24});
  CHECK(inks[3].strokes[0].pressure == std::vector{0.2, 0.4});
}

TEST_CASE("a table may hold a drawing in each row") {
  expect_read("My sketches\n\nWord;Drawing\nowl;[[[5],[6]]]",
              "{Word:owl,points:shape,strokes:[{x:[5],y:[6]}]}");
  expect_read(
      "word,drawing,writer\ncat,\"[[[1, 2], [3, 4]]]\",ann\ndog,\"[[[1],\"\nowl,\"[[[5],[6]]]\"",
      "{word:cat,writer:ann,points:shape,strokes:[{x:[1,2],y:[3,4]}]} "
      "{word:owl,points:shape,strokes:[{x:[5],y:[6]}]} "
      "!line 3: stroke 0, point 0 of y: expected an array at column 7, but the JSON ends there");
}

}  // namespace
}  // namespace ductus::testing
