#include "penid/profile_file.hpp"

#include <doctest/doctest.h>

#include <string>

#include "penid/team.hpp"

namespace ductus::testing {
namespace {

/// Ann, Bob and Cy, twelve strokes each, as the first release wrote them. Never regenerate it.
const char* const version_1_path = DUCTUS_SOURCE_DIR "/tests/penid/version_1.penid";

/// The bytes with one of them changed, under a checksum that matches.
std::string resealed(std::string bytes, std::size_t place, char value) {
  bytes[place] = value;
  penid::detail::ByteWriter out{bytes.substr(0, bytes.size() - 8)};
  out.number(penid::detail::checksum(out.bytes));
  return out.bytes;
}

TEST_CASE("a profile of format version 1 opens and gives its known answers") {
  const auto profile = penid::load_profile(version_1_path);
  REQUIRE_MESSAGE(profile, profile.error().message);
  CHECK(std::ranges::equal(profile->writers(), team().writers()));
  CHECK(profile->stroke_count("bob") == 12);
  CHECK(profile->channels() == penid::Channels::all);
  const Ink page = scribbled_page({ann, bob, cy, stranger}, 4, 60);
  CHECK(share_right(*profile, page, {}) == 1);

  const double novelties[] = {0.1334, 0.4922, 0.3136, 3.0521};
  for (std::size_t i = 0; i < page.strokes.size(); ++i) {
    CHECK(profile->identify(page.strokes[i])->novelty ==
          doctest::Approx(novelties[i]).epsilon(2e-3));
  }
  CHECK(penid::Profile::from_bytes(profile->to_bytes())->identify(page.strokes[0])->novelty ==
        profile->identify(page.strokes[0])->novelty);
}

TEST_CASE("a saved profile gives the same answers, and is not replaced unasked") {
  const Scratch folder;
  REQUIRE(penid::save_profile(team(), folder.path("team")));
  const auto loaded = *penid::load_profile(folder.path("team"));
  const Stroke stroke = scribbled_page({bob}, 1, 61).strokes[0];
  CHECK(loaded.identify(stroke)->novelty == team().identify(stroke)->novelty);
  CHECK((loaded.to_bytes() == team().to_bytes()));
  CHECK(fails_with(penid::save_profile(penid::Profile(), folder.path("team")), "already exists"));
  CHECK(penid::save_profile(penid::Profile(), folder.path("team"), {.replace = true}));
  CHECK(fails_with(penid::load_profile(folder.path()), "cannot read"));
}

TEST_CASE("raw pressures reach the profile's scale, whichever their own file assumed") {
  const auto read_as = [](Ink page, double pressure_max) {  // from a pen that counts to 4,096
    page.fields.set_number("assumed_pressure_max", 4096);
    assume_pressure_max(page, pressure_max);
    return page;
  };
  const Ink first = scribbled_page({ann}, 12, 65), second = scribbled_page({bob}, 12, 66);
  const auto enrol = [&](double first_max) {
    const Ink inks[] = {read_as(first, first_max), read_as(second, 4096)};
    return penid::enroll(inks, {penid::Method::paper})->to_bytes();
  };
  CHECK((enrol(2048) == enrol(4096)));

  const auto profile = *penid::Profile::from_bytes(enrol(2048));
  Ink right = read_as(first, 4096), doubled = read_as(first, 2048);
  REQUIRE(penid::annotate_writers(right, profile));
  REQUIRE(penid::annotate_writers(doubled, profile));
  CHECK(doubled.strokes[0].fields == right.strokes[0].fields);
  CHECK(doubled.strokes[0].pressure[1] == 2 * right.strokes[0].pressure[1]);
}

TEST_CASE("names keep their bytes, in any script") {
  Ink page = scribbled_page({ann, bob, cy}, 30, 64);
  const std::string names[] = {"Zoë \"Z\"", "李明", std::string("a\0b", 3)};
  for (std::size_t i = 0; i < page.strokes.size(); ++i) page.strokes[i].writer = names[i % 3];
  const auto profile =
      penid::Profile::from_bytes(enrolled(page, {penid::Method::paper}).to_bytes());
  CHECK(share_right(*profile, page) == 1);
}

TEST_CASE("a profile keeps nothing of place, clock or order") {
  Ink page = scribbled_page({ann, bob}, 10, 62);
  const auto on_grid = [&](double origin) {
    Ink moved = page;
    for (Stroke& stroke : moved.strokes) {
      origin *= 2;
      for (auto* channel : {&stroke.x, &stroke.y, &stroke.t}) {
        for (double& value : *channel) value = std::round(value) + origin;
      }
    }
    return enrolled(moved, {penid::Method::paper}).to_bytes();
  };
  const std::string bytes = on_grid(0);
  std::reverse(page.strokes.begin(), page.strokes.end());
  CHECK((on_grid(1000) == bytes));
}

TEST_CASE("a model of another recipe is learned again from the strokes") {
  const std::string bytes = team().to_bytes();
  const std::size_t model_size = sizeof(float) * (4 + 2 * 127 + 127 * 128 + 128 + 128 * 32);
  const std::string other = resealed(bytes, bytes.size() - 8 - model_size - 8, 99);
  CHECK((penid::Profile::from_bytes(other)->to_bytes() == bytes));
}

TEST_CASE("a later version, damage and nonsense are each refused as such") {
  using penid::Profile;
  const std::string bytes =
      enrolled(scribbled_page({ann, bob}, 2, 63), {penid::Method::paper}).to_bytes();
  CHECK(fails_with(Profile::from_bytes(resealed(bytes, 8, 2)), "version 2, from a later release"));
  CHECK(fails_with(Profile::from_bytes("{}"), "not a writer profile"));
  for (std::size_t place = 12; place < bytes.size(); place += place < 100 ? 1 : 37) {
    std::string flipped = bytes;
    flipped[place] ^= 0x10;
    REQUIRE(fails_with(Profile::from_bytes(flipped), "damaged"));
    REQUIRE(fails_with(Profile::from_bytes(bytes.substr(0, place)), "damaged"));
    const auto odd = Profile::from_bytes(resealed(bytes, place, '\x7f'));
    REQUIRE((odd ? is_finite(odd->identify(team_page().strokes[0])->confidence)
                 : fails_with(odd, "damaged")));
  }
}

}  // namespace
}  // namespace ductus::testing
