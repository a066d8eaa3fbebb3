#include <string>

#include "reading.hpp"

namespace ductus::testing {
namespace {

std::string inkml(const std::string& channels, const std::string& traces) {
  return "<ink xmlns='http://www.w3.org/2003/InkML'><traceFormat>" + channels + "</traceFormat>" +
         traces + "</ink>";
}

const std::string x_and_y = "<channel name='X'/><channel name='Y'/>";

TEST_CASE("InkML values: differences, wildcards and compact spelling") {
  expect_read(R"(<ink><trace>1125 18432,'23'43,"7"-8</trace></ink>)",
              "{strokes:[{x:[1125,1148,1178],y:[18432,18475,18510]}]}");
  expect_read(R"(<ink><trace>0 0,'1'2,**,"1"0,* *,!5!5,* 6,</trace></ink>)",
              "{strokes:[{x:[0,1,2,4,7,5,5],y:[0,2,4,6,8,5,6]}]}");
  expect_read("<ink><trace>#1F-#2,<!-- --><![CDATA[.5.25]]>, 1e2 - 3</trace></ink>",
              "{strokes:[{x:[31,0.5,100],y:[-2,0.25,-3]}]}");
  expect_refusal("<ink>\n<trace>1 2, 3 x</trace></ink>", "line 2: point 1: cannot read");
  expect_refusal("<ink><trace>'1 '2</trace></ink>", "point 0");
  expect_refusal("<ink><trace>1 2, 3</trace></ink>", "only one value");
  expect_refusal("<ink>\n\n<trace></ink>", "line 3: the XML is broken");
}

TEST_CASE("InkML channels that were not measured are absent") {
  const std::string bare = "{strokes:[{x:[1,3],y:[2,4]}]}";
  expect_read(inkml(x_and_y + "<channel name='F'/>", "<trace>1 2, 3 4</trace>"), bare);
  expect_read(inkml(x_and_y + "<channel name='OA'/><channel name='OE'/>",
                    "<trace>1 2 0 0, 3 4 0 0</trace>"),
              bare);
  expect_read(
      inkml(x_and_y + "<intermittentChannels><channel name='F' max='10'/></intermittentChannels>",
            "<trace>1 2 2, 3 4 ?, 5 6, 7 8 4</trace>"),
      "{strokes:[{x:[1,3,5,7],y:[2,4,6,8],pressure:[0.2,0.2,0.2,0.4]}]}");
}

TEST_CASE("InkML contexts give each trace its order, resolution and units") {
  expect_read(R"(<i:ink xmlns:i="http://www.w3.org/2003/InkML"><i:definitions>
      <i:context xml:id="a"><i:inkSource><i:traceFormat>
        <i:channel name="X" units="cm"/><i:channel name="Y" units="cm"/><i:channel name="F" max="200"/>
        <i:channel name="OA" units="deg"/><i:channel name="OE" units="deg"/></i:traceFormat>
        <i:channelProperties>
          <i:channelProperty channel="X" name="resolution" value="1000" units="1/cm"/>
          <i:channelProperty channel="Y" name="resolution" value="2000" units="1/cm"/>
          <i:channelProperty channel="F" name="resolution" value="0" units="1/dev"/>
          <i:channelProperty channel="OE" name="resolution" value="100" units="1/deg"/>
        </i:channelProperties></i:inkSource></i:context>
      <i:traceFormat xml:id="f"><i:channel name="T" units="s"/>
        <i:channel name="Y" units="mm" orientation="-ve"/><i:channel name="X" units="in"/></i:traceFormat>
      <i:context xml:id="b" traceFormatRef="#f"/><i:context xml:id="c" contextRef="#b"/>
      </i:definitions>
      <i:trace contextRef="#a">10 10 50 120 4500</i:trace>
      <i:traceGroup contextRef="#c"><i:trace timeOffset="500">0 1 1, 0.008 2 1</i:trace></i:traceGroup></i:ink>)",
              "{strokes:[{x:[10],y:[5],pressure:[0.25],tilt_x:[40.893],tilt_y:[26.565]},"
              "{x:[2540,2540],y:[-100,-200],t:[500,508]}]}");
  expect_read(inkml(x_and_y + "<channel name='OTx' max='9000'/><channel name='OTy'/>",
                    "<trace>1 2 4089 5</trace>"),
              "{strokes:[{x:[1],y:[2],tilt_x:[40.89],tilt_y:[5]}]}");
  expect_read(
      inkml(
          x_and_y + "<channel name='T' units='ms'/>",
          "<context><timestamp xml:id='a' timeString='2024-01-01T00:00:00'/></context><trace>1 2 "
          "0</trace>"
          "<context><timestamp timestampRef='#a' timeOffset='700'/></context><trace>3 4 5</trace>"),
      "{strokes:[{x:[1],y:[2],t:[0]},{x:[3],y:[4],t:[705]}]}");
  const auto mapped = [](const std::string& type) {
    return "<ink><context><canvasTransform><mapping type='" + type +
           "'><affine>0 -1 10, 2 0 0,</affine></mapping></canvasTransform></context><trace>1 "
           "2</trace></ink>";
  };
  expect_read(mapped("affine"), "{strokes:[{x:[8],y:[2]}]}");
  expect_refusal(mapped("mathml"), "canvas transform");
  expect_refusal("<ink><trace contextRef='#lost'>1 2</trace></ink>", "not in this file");
  expect_read(
      "<ink><context><inkSource><sampleRate value='200'/></inkSource></context><trace>1 2,3 "
      "4</trace></ink>",
      "{rate_hz:200,points:clocked,strokes:[{x:[1,3],y:[2,4],t:[0,5]}]}");
}

TEST_CASE("InkML traces count once, and only with the pen down") {
  expect_read(
      R"(<ink><annotation type="truth"> $x$ </annotation><annotation type="writer">ann</annotation>
      <definitions><trace id="unused">0 0</trace><trace id="d">9 9</trace></definitions>
      <trace id="0" continuation="begin">1 1</trace><trace continuation="end" priorRef="#0">'1'1</trace>
      <trace type="penUp">3 3</trace><traceView traceDataRef="#d"/>
      <traceGroup><annotation type="truth">x</annotation><traceView traceDataRef="0"/></traceGroup></ink>)",
      "{label:$x$,writer:ann,strokes:[{x:[1,2],y:[1,2]},{x:[9],y:[9]}]}");
  expect_read(inkml(x_and_y + "<channel name='S'/>", "<trace>1 1 T, 2 2 F, 3 3 T</trace>"),
              "{strokes:[{x:[1],y:[1]},{x:[3],y:[3]}]}");
}

TEST_CASE("$1 and $N logs") {
  expect_read(R"(<?xml version="1.0"?><Gesture Name="star01" Number="1" Subject="2" Speed="FAST">
      <Point X="1" Y="2,5" T="100"/><Point X="3" Y="4" T="108"/></Gesture>)",
              "{id:star01,label:star,pace:fast,writer:2,points:sampled,strokes:[{x:[1,3],y:[2.5,4],"
              "t:[100,108]}]}");
  expect_read(
      R"(<Set><Gesture Name="7~01"><Stroke><Point X="1" Y="2" Pressure="128"/></Stroke><Stroke/>
      <Stroke><Point X="3" Y="4" Pressure="128"/></Stroke></Gesture><Gesture><Point X="5" Y="6"/></Gesture></Set>)",
      "{id:7~01,label:7,strokes:[{x:[1],y:[2]},{x:[3],y:[4]}]} {strokes:[{x:[5],y:[6]}]}");
  expect_refusal("<Gesture Subject='Ren\xe9'><Point X='1' Y='2'/></Gesture>", "UTF-8");
  CHECK(ink_of("<?xml version='1.0' encoding='ISO-8859-1'?><Gesture Subject='Ren\xe9'><Point X='1' "
               "Y='2'/></Gesture>")
            .writer == "René");
  expect_refusal("<html/>", "not SVG or InkML");
}

TEST_CASE("XML entities are neither expanded nor fetched") {
  const Scratch folder;
  folder.write("secret", "classified");
  const Ink ink =
      ink_of("<!DOCTYPE ink [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'><!ENTITY file SYSTEM '" +
             folder.path("secret").string() +
             "'>]><ink><annotation type='truth'>&b;&file;&lt;</annotation></ink>");
  CHECK(ink.fields.get("label") == "&b;&file;<");
  expect_refusal("<ink>" + repeated("<a>", 300) + repeated("</a>", 300) + "</ink>",
                 "levels of nesting");
}

TEST_CASE("InkML traces keep their place on the document's clock") {
  const std::string strokes = "strokes:[{x:[1,3],y:[2,4],t:[0,8]},{x:[5],y:[6],t:[500]}]}";
  expect_read(
      inkml(x_and_y + "<channel name='T'/>",
            "<trace timeOffset='0'>1 2 0, 3 4 8</trace><trace timeOffset='500'>5 6 0</trace>"),
      "{" + strokes);
  expect_read(
      "<ink><context><inkSource><sampleRate value='125'/></inkSource></context>"
      "<trace timeOffset='0'>1 2, 3 4</trace><trace timeOffset='500'>5 6</trace></ink>",
      "{rate_hz:125,points:clocked," + strokes);
  const auto from = [](const std::string& time) {
    return joined({"<timestamp xml:id='t", time, "' time='", time, "'/><traceFormat>", x_and_y,
                   "<channel name='T' respectTo='#t", time, "'/></traceFormat>"});
  };
  expect_read("<ink>" + from("1000") + "<trace>1 2 0, 3 4 8</trace>" + from("1500") +
                  "<trace>5 6 0</trace></ink>",
              "{" + strokes);
}

TEST_CASE("what InkML leaves unsaid stays as it was") {
  expect_read(inkml(x_and_y + "<intermittentChannels><channel name='S'/></intermittentChannels>",
                    "<trace>1 1 T, 2 2 F, 3 3, 4 4 T, 5 5</trace>"),
              "{strokes:[{x:[1],y:[1]},{x:[4,5],y:[4,5]}]}");
  const std::string dot = "{strokes:[{x:[1],y:[2]}]}";
  expect_read(inkml("<channel name='X' units='mm'/><channel name='Y'/>", "<trace>1 2</trace>"),
              dot);
  expect_read(inkml("<channel name='Y'/><channel name='X'/>",
                    "<context contextRef='#DefaultContext'/><trace>1 2</trace>"),
              dot);
  expect_read(
      "<emma:emma><emma:group><i:ink><i:trace>1 2</i:trace></i:ink></emma:group></emma:emma>", dot);
}

}  // namespace
}  // namespace ductus::testing
