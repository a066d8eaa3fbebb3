#include <cstddef>
#include <istream>
#include <streambuf>
#include <string>
#include <utility>

#include "reading.hpp"

namespace ductus::testing {
namespace {

/// A stream that is `head`, then `filler` so many times, then `tail`, without holding it all.
class LongText : public std::streambuf {
 public:
  LongText(std::string head, std::string filler, std::size_t count, std::string tail)
      : parts_{std::move(head), std::move(filler), std::move(tail)}, count_(count) {}

  [[nodiscard]] std::size_t parts_read() const { return read_; }

 private:
  int_type underflow() override {
    if (read_ > count_ + 1) return traits_type::eof();
    std::string& part = parts_[read_ == 0 ? 0 : read_ <= count_ ? 1 : 2];
    ++read_;
    setg(part.data(), part.data(), part.data() + part.size());
    return traits_type::to_int_type(part[0]);
  }

  std::string parts_[3];
  std::size_t count_;
  std::size_t read_ = 0;
};

TEST_CASE("an endless document is refused at the limit, and an overlong line is passed over") {
  const std::string mebibyte(std::size_t{1} << 20U, '1');
  LongText endless("<svg>", mebibyte, 1'000'000, ">");
  std::istream document(&endless);
  CHECK(contains(InkReader(document).all().error().message, "bytes a document"));
  CHECK(endless.parts_read() < (max_document_bytes >> 20U) + 3);

  const std::string ink = json("{'strokes':[]}");
  LongText lines(ink + "\n", mebibyte, 300, "\n" + ink);
  std::istream stream(&lines);
  InkReader reader(stream);
  CHECK(*reader.next());
  CHECK(reader.next()->error().message.starts_with("line 2: over the limit"));
  CHECK(*reader.next());
  CHECK(!reader.next());
}

TEST_CASE("each limit is enforced, and ordinary sizes are far below them") {
  CHECK(ink_of("[" + repeated("[1,2],", 99'999) + "[1,2]]").strokes[0].size() == 100'000);
  expect_refusal(json("{'strokes':[{'x':[") + repeated("0,", max_points) + "0]}]}",
                 "10000000 points");
  expect_refusal(json("{'strokes':[" + repeated("{'x':[]},", max_strokes) + "{}]}"),
                 "1000000 strokes");
  expect_refusal(json("{'strokes':[],'a':") + repeated("[", 100'000), "levels of nesting");
  expect_refusal(repeated(json("{'data':"), 100'000), "levels of nesting");
  expect_refusal(repeated("[", 100'000), "levels of nesting");
  expect_refusal("x,y" + repeated(",z", 2000) + "\n1,2", "1024 columns");
  CHECK(contains(read_back("x,y\n1,2\n" + repeated("a,b\n", 1000)), "100 broken rows"));
}

}  // namespace
}  // namespace ductus::testing
