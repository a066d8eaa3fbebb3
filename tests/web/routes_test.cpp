#include <nlohmann/json.hpp>
#include <string>

#include "ductus/io/json/write.hpp"
#include "serving.hpp"
#include "support/hands.hpp"

namespace ductus::testing {
namespace {

using nlohmann::json;

json ask(web::Service& service, const web::Request& request) {
  const web::Response response = service.answer(request);
  REQUIRE_MESSAGE(response.status == 200, response.body);
  CHECK(response.type == "application/json");
  return json::parse(response.body);
}

std::string enrol(web::Service& service, const std::vector<Hand>& hands) {
  const std::string page = to_ink_json(scribbled_page(hands, 20 * hands.size(), 1));
  return ask(service, post("/v1/enroll", page, {{"method", "paper"}}))["profile"];
}

TEST_CASE("the time route gives what the library gives, and passes unknown keys through") {
  auto service = service_with();
  const Ink ink{{{.x = {0, 80, 0, 80}, .y = {0, 0, 99, 99}}}};
  const auto expected = ditto::Predictor(ditto::Model::builtin())
                            .predict(ink, {.points = PointKind::shape, .pace = ditto::Pace::fast});
  const json inks = ask(service, post("/v1/time", letter_z + "\n" + letter_z,
                                      {{"points", "shape"}, {"pace", "fast"}, {"speed", "true"}}));
  REQUIRE(inks.size() == 2);
  CHECK(inks[1]["label"] == "Z");
  CHECK(inks[1]["duration_ms"] == expected->duration_ms);
  CHECK(inks[1]["strokes"][0]["t"] == json(expected->t));
  CHECK(inks[1]["strokes"][0]["predicted_speed"].size() == 4);
  CHECK(ask(service, post("/v1/time", letter_z, {{"duration", "750"}}))[0]["duration_ms"] == 750);
}

TEST_CASE("routes take any format, and the options that settle doubt") {
  auto service = service_with();
  const json table = ask(service, post("/v1/convert", "a;b;c\n0;0;1\n3;4;2\n",
                                       {{"columns", "x=a,y=b,t=c"}, {"time_unit", "s"}}));
  CHECK(table[0]["strokes"][0]["t"] == json({1000, 2000}));
#ifndef DUCTUS_NO_XML
  const json art = ask(service, post("/v1/time", R"(<svg><path d="M0 0L90 40"/></svg>)"));
  CHECK(art[0]["points"] == "shape");
#endif
}

TEST_CASE("the repair route mends and reports, or only reports") {
  auto service = service_with();
  const std::string gap = R"({"strokes":[{"x":[0,5,10],"y":[0,0,0],"t":[0,null,40]}]})";
  const json mended = ask(service, post("/v1/repair", gap))[0];
  CHECK(mended["strokes"][0]["estimated"] == json({false, true, false}));
  CHECK(mended["findings"][0]["point"] == 1);
  const json checked = ask(service, post("/v1/repair", gap, {{"check", "true"}}))[0];
  CHECK(checked["strokes"][0]["t"][1].is_null());
  CHECK(checked["findings"][0] == mended["findings"][0]);
}

TEST_CASE("the compare route ranks a short line before a long zigzag") {
  auto service = service_with();
  const std::string designs = R"([
    {"label":"zigzag","strokes":[{"x":[0,90,0,90,0,90,0,90,0],"y":[0,0,30,30,60,60,90,90,120]}]},
    {"label":"line","strokes":[{"x":[0,60],"y":[0,0]}]}])";
  const json ranking = ask(service, post("/v1/compare", designs));
  CHECK(ranking[0]["label"] == "line");
  CHECK(ranking[0]["design"] == 1);
  CHECK(ranking[0]["chance_faster_than_next"] > 0.5);
  CHECK(ranking[1]["rank"] == 2);
  check_refusal(service.answer(post("/v1/compare", letter_z)), 422, "two designs");
}

TEST_CASE("a profile is enrolled, used, corrected, downloaded, uploaded and forgotten") {
  auto service = service_with();
  const std::string name = enrol(service, {ann, bob});
  const std::string by_bob = to_ink_json(scribbled_page({bob}, 1, 7));
  const auto identify = [&](const std::string& profile) {
    return post("/v1/identify", by_bob, {{"profile", profile}, {"closed_set", "true"}});
  };
  CHECK(ask(service, identify(name))[0]["strokes"][0]["predicted_writer"] == "bob");
  CHECK(ask(service, post("/v1/enroll", by_bob, {{"profile", name}}))["writers"] ==
        json({{"ann", 20}, {"bob", 21}}));

  const std::string file = service.answer(get("/v1/profiles/" + name)).body;
  const std::string copy = ask(service, post("/v1/profiles", file))["profile"];
  web::Request forget = get("/v1/profiles/" + name);
  forget.method = "DELETE";
  ask(service, forget);
  check_refusal(service.answer(identify(name)), 404, "no such profile");
  CHECK(ask(service, identify(copy))[0]["strokes"][0]["predicted_writer"] == "bob");
  check_refusal(service.answer(post("/v1/identify", by_bob)), 400, "name a profile");
  check_refusal(service.answer(post("/v1/profiles", by_bob)), 400, "profile");

  const Scratch folder;
  folder.write("team", file);
  auto preloaded = service_with({.profile = folder.path("team").string()});
  CHECK(ask(preloaded, post("/v1/identify", by_bob))[0]["strokes"][0].contains("confidence"));
  CHECK(!create_service({.profile = folder.path("absent").string()}));
}

TEST_CASE("the profile that was used longest ago makes room") {
  auto service = service_with({.limits = {.profiles = 2}});
  const auto is_held = [&](const std::string& name) {
    return service.answer(get("/v1/profiles/" + name)).status == 200;
  };
  const std::string first = enrol(service, {ann}), second = enrol(service, {bob});
  CHECK(is_held(first));
  enrol(service, {cy});
  CHECK(is_held(first));
  CHECK(!is_held(second));
}

TEST_CASE("the cluster route tells two hands apart") {
  auto service = service_with();
  const json ink =
      ask(service, post("/v1/cluster", to_ink_json(scribbled_page({ann, cy}, 80, 3, 10))))[0];
  CHECK(ink["writer_count"] == 2);
  CHECK(ink["strokes"][0]["cluster"] != ink["strokes"][10]["cluster"]);
}

TEST_CASE("bad requests get a 4xx that names the cause") {
  auto service = service_with({.limits = {.points = 10}});
  const auto time = [&](const std::string& body, web::Pairs query = {}) {
    return service.answer(post("/v1/time", body, std::move(query)));
  };
  check_refusal(time(""), 400, "empty");
  check_refusal(time(R"({"strokes":[{"x":[0,1],"y":[0]}]})"), 400, "stroke 0");
  check_refusal(time(letter_z, {{"pase", "fast"}}), 400, "is not a parameter");
  check_refusal(time(letter_z, {{"pace", "brisk"}}), 400, "slow medium fast");
  check_refusal(time(letter_z, {{"pace", "slow"}, {"pace", "fast"}}), 400, "more than once");
  check_refusal(time(letter_z, {{"rate", "nan"}}), 400, "a number");
  check_refusal(time(letter_z, {{"rate", "0"}}), 400, "from 1 to");
  check_refusal(time(letter_z, {{"seed", "-1"}}), 400, "whole number");
  check_refusal(time(letter_z + "\n" + letter_z), 413, "10 points");
  check_refusal(service.answer(post("/v1/enroll", letter_z)), 422, "no stroke has a writer");
  check_refusal(service.answer(post("/v1/plot", letter_z, {{"view", "1,2"}})), 422, "four numbers");
  check_refusal(service.answer(get("/v1/time")), 405, "POST");
  check_refusal(service.answer(get("/../CMakeLists.txt")), 404, "nothing at");
}

TEST_CASE("only loopback hosts, and only its own pages or invited ones, are served") {
  auto service = service_with({.origins = {"https://Example.com/", "null"}});
  web::Request request = post("/v1/time", letter_z);
  for (const char* host :
       {"", "example.com", "localhost.example.com", "localhost:80@example.com"}) {
    request.host = host;
    check_refusal(service.answer(request), 403, "Host");
  }
  request.host = "127.0.0.1:8642";
  const auto allowed_origin = [&] {
    const web::Pairs headers = service.headers_for(request);
    return headers.back().first == "Access-Control-Allow-Origin" ? headers.back().second : "";
  };
  for (const char* origin : {"", "http://127.0.0.1:1", "https://example.com.example.org"}) {
    request.origin = origin;
    check_refusal(service.answer(request), 403, "--allow-origin");
    CHECK(allowed_origin().empty());
  }
  request.origin = "http://127.0.0.1:8642";
  CHECK(service.answer(request).status == 200);
  for (const char* origin : {"https://example.com", "null"}) {
    request.origin = origin;
    CHECK(service.answer(request).status == 200);
    CHECK(allowed_origin() == origin);
  }
  request.method = "OPTIONS";
  CHECK(service.answer(request).status == 204);
  check_refusal(service_with().answer(request), 403, "null");
  CHECK(!create_service({.origins = {"*"}}));
}

TEST_CASE("the OpenAPI description is whole, and its routes answer") {
  auto service = service_with();
  const json description = ask(service, get("/openapi.json"));
  const json leaves = description.flatten();
  for (const auto& leaf : leaves.items()) {
    if (!leaf.key().ends_with("$ref")) continue;
    const std::string target = leaf.value().get<std::string>().substr(1);
    CHECK_MESSAGE(description.contains(json::json_pointer(target)), target);
  }
  for (const char* route : {"time", "repair", "compare", "plot", "enroll", "identify", "cluster"}) {
    const std::string path = std::string("/v1/") + route;
    CHECK(description.at("paths").at(path).at("post").at("parameters").size() >= 5);
    check_refusal(service.answer(post(path, "")), 400, "empty");
  }
  CHECK(description.at("paths").at("/v1/profiles/{profile}").size() == 2);
}

}  // namespace
}  // namespace ductus::testing
