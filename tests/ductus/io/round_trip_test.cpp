#include <bit>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "reading.hpp"

namespace ductus::testing {
namespace {

class InkGenerator {
 public:
  explicit InkGenerator(std::uint64_t seed) : random_(seed) {}

  Ink ink() {
    Ink made{{}, static_cast<PointKind>(below(4)), text(), fields()};
    for (std::size_t left = below(4); left > 0; --left) made.strokes.push_back(stroke());
    return made;
  }

  double number() {
    const double whole = static_cast<double>(below(2'000'000)) - 1e6;
    const auto any = std::bit_cast<double>(random_());
    const double kinds[] = {whole,     whole / 1000,
                            whole / 7, 1523730547109 + whole / 8,
                            -0.0,      is_finite(any) && std::abs(any) < max_magnitude ? any : 0};
    return kinds[below(std::size(kinds))];
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  std::string text() {
    constexpr std::string_view pieces[] = {"=1+1", "'", "\"", ",", ";",  "\n", "\r\n", " ",   "\t",
                                           "-",    "@", "é",  "😀", "\\", "x",  "7",    "\x01"};
    std::string made;
    for (std::size_t left = below(4); left > 0; --left) made += pieces[below(std::size(pieces))];
    return made;
  }

  Fields fields() {
    Fields made;
    if (below(2) == 0) made.set_text("label", text());
    if (below(2) == 0)
      made.set_json("id", below(2) == 0 ? "18446744073709551617" : R"({"a":[1.0,"b c"]})");
    if (below(2) == 0) made.set_text("key" + text(), text());
    return made;
  }

  Stroke stroke() {
    const std::size_t size = below(6);
    const auto channel = [&](bool is_present, bool has_gaps = false) {
      std::vector<double> values(is_present ? size : 0);
      for (double& value : values) value = has_gaps && below(3) == 0 ? unknown : number();
      return values;
    };
    Stroke made{channel(true),
                channel(true),
                channel(below(2) == 0, true),
                channel(below(2) == 0),
                channel(below(2) == 0),
                channel(below(2) == 0),
                {},
                below(3) == 0,
                channel(below(2) == 0, true),
                text(),
                fields()};
    made.estimated.resize(below(2) * size);
    for (std::uint8_t& flag : made.estimated) flag = below(3) == 0 ? 0 : 1;
    return made;
  }

  std::mt19937_64 random_;
};

TEST_CASE("numbers are printed and read exactly") {
  InkGenerator generator(1);
  std::size_t wrong = 0;
  for (int trial = 0; trial < 200'000; ++trial) {
    const double value = generator.number();
    std::string text(detail::max_number_length, ' ');
    text.resize(static_cast<std::size_t>(detail::print_number(text.data(), value) - text.data()));
    for (const double read :
         {std::strtod(text.c_str(), nullptr), detail::to_number(text).value_or(1)}) {
      wrong += std::bit_cast<std::uint64_t>(read) != std::bit_cast<std::uint64_t>(value) ? 1U : 0U;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("ink JSON and CSV read back unchanged") {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    InkGenerator generator(seed);
    std::vector<Ink> inks;
    std::string lines;
    std::string csv(ink_csv_header);
    for (std::size_t number = 0; number < 3; ++number) {
      inks.push_back(generator.ink());
      lines += to_ink_json(inks.back()) + "\n";
      append_ink_csv(csv, inks.back(), number);
    }
    for (const std::string& text : {lines, csv}) {
      const auto read = read_inks(text);
      REQUIRE_MESSAGE(read, read.error().message);
      REQUIRE(read->size() == inks.size());
      for (std::size_t index = 0; index < inks.size(); ++index) {
        CHECK(to_ink_json((*read)[index]) == to_ink_json(inks[index]));
        CHECK((*read)[index].fields == inks[index].fields);
        CHECK((*read)[index].writer == inks[index].writer);
        CHECK(std::ranges::equal((*read)[index].strokes, inks[index].strokes, {}, &Stroke::x,
                                 &Stroke::x));
      }
    }
  }
}

TEST_CASE("a formula stays text in a CSV, and a spreadsheet's edits are read") {
  Ink ink{.strokes = {{.x = {-1}, .y = {2}}}, .writer = "@ann"};
  ink.fields.set_text("label", "=1+1");
  std::string csv;
  append_ink_csv(csv, ink, 0);
  CHECK(csv.starts_with("0,0,-1,2,,,,,,,0,,'=1+1,'@ann,\"{"));
  expect_read("Ink;stroke;label;x;y;t;estimated\n0;0;new;1,5;2;0,25;TRUE",
              "{label:new,strokes:[{x:[1.5],y:[2],t:[0.25],estimated:true}]}");
}

}  // namespace
}  // namespace ductus::testing
