#include <doctest/doctest.h>

#include <cstdio>
#include <ditto/checkpoint.hpp>
#include <ditto/golden/golden.hpp>

namespace ditto::testing {
namespace {

/// A good checkpoint, taken apart so that a test can spoil it.
struct Draft {
  Draft() {
    const std::string file = file_bytes(golden_path("paper_2_attention"));
    std::uint64_t size = 0;
    std::memcpy(&size, file.data(), sizeof size);
    header = nlohmann::json::parse(file.substr(8, static_cast<std::size_t>(size)));
    data = file.substr(8 + static_cast<std::size_t>(size));
  }

  [[nodiscard]] std::string bytes() const {
    const std::string text = header.dump();
    const std::uint64_t size = text.size();
    return std::string(reinterpret_cast<const char*>(&size), sizeof size) + text + data;
  }

  void set_first_value(const char* tensor, float value) {
    std::memcpy(&data[header[tensor]["data_offsets"][0].get<std::size_t>()], &value, sizeof value);
  }

  void mend_checksum() {
    const std::string file = bytes();
    const auto parsed = detail::parse_safetensors(std::as_bytes(std::span(file)));
    std::array<char, 9> text{};
    std::snprintf(text.data(), text.size(), "%08x", detail::checksum(*parsed));
    header["__metadata__"]["checksum"] = text.data();
  }

  nlohmann::json header;
  std::string data;
};

std::string refusal(const std::string& bytes) {
  return load_model(std::as_bytes(std::span(bytes))).error().message;
}

TEST_CASE("a checkpoint of format version 1 opens, wherever its bytes lie") {
  const std::string shifted = " " + Draft().bytes();
  const auto model = load_model(std::as_bytes(std::span(shifted).subspan(1)));
  REQUIRE(model);
  CHECK(model->architecture() ==
        Architecture{Architecture::Kind::paper, 5, 4, 6, 2, true, 100, 20});
}

TEST_CASE("a faulty tensor is named") {
  Draft draft;
  std::string expected;
  SUBCASE("missing") {
    draft.header.erase("decoder.1.bias_hh");
    expected = "tensor decoder.1.bias_hh is missing";
  }
  SUBCASE("wrong shape") {
    draft.header["output.weight"]["shape"] = {6, 4};
    expected = "tensor output.weight has shape [6, 4]; expected [4, 6]";
  }
  SUBCASE("wrong type") {
    draft.header["output.bias"]["dtype"] = "F16";
    expected = "tensor output.bias is F16; expected F32";
  }
  SUBCASE("too few bytes") {
    draft.header["output.bias"]["data_offsets"] = {0, 4};
    expected = "tensor output.bias has the wrong number of bytes for its shape";
  }
  SUBCASE("beyond the end") {
    draft.header["output.bias"]["data_offsets"] = {0, std::uint64_t{1} << 62U};
    expected = "tensor output.bias: the file is truncated before it ends";
  }
  SUBCASE("malformed") {
    draft.header["output.bias"] = 7;
    expected = "tensor output.bias: its dtype, shape or data_offsets are malformed";
  }
  SUBCASE("overlapping") {
    draft.header["unknown"] = draft.header["output.bias"];
    expected = "tensor unknown overlaps another";
  }
  SUBCASE("NaN") {
    draft.set_first_value("attention.key.weight", std::bit_cast<float>(0x7fc00000));
    expected = "tensor attention.key.weight holds a NaN or an infinity";
  }
  SUBCASE("so large that sums would overflow") {
    draft.set_first_value("attention.key.weight", -3e38F);
    expected = "tensor attention.key.weight holds a value beyond 1e9";
  }
  SUBCASE("no test vector") {
    draft.header.erase("test.output");
    draft.mend_checksum();
    expected = "tensor test.output is missing";
  }
  CHECK(refusal(draft.bytes()) == expected);
}

TEST_CASE("a changed weight fails the checksum, and failing that the test vector") {
  Draft draft;
  draft.set_first_value("output.bias", 5);
  CHECK(refusal(draft.bytes()) == "the file is damaged: its checksum does not match");
  draft.mend_checksum();
  CHECK(refusal(draft.bytes()).starts_with("the test vector does not replay: step 0"));
}

TEST_CASE("faulty metadata is named") {
  const auto with = [](const char* key, const char* value) {
    Draft draft;
    draft.header["__metadata__"][key] = value;
    return refusal(draft.bytes());
  };
  CHECK(with("format_version", "2") ==
        "format version 2 needs a later release of Ductus; this one reads up to version 1");
  CHECK(with("format", "pt").starts_with("not a Ductus checkpoint"));
  CHECK(with("architecture", "gru") ==
        "metadata architecture is \"gru\"; expected paper or aligned");
  CHECK(with("attention", "") == "metadata attention is missing; expected true or false");
  CHECK(with("width", "4000000000") ==
        "metadata width is \"4000000000\"; expected a whole number from 2 to 1024");
  CHECK(with("width", "7") == "metadata width is \"7\"; expected an even number");
  CHECK(with("width", "1024").starts_with("tensor blstm.forwards.weight_ih_l0 has shape"));
  CHECK(with("depth", "-1").starts_with("metadata depth"));
  CHECK(with("depth", "1").starts_with("the test vector does not replay"));
  CHECK(with("overlap", "51").starts_with("metadata overlap"));
  CHECK(with("window", "800").starts_with("the file is damaged"));
  CHECK(with("checksum", "none").starts_with("metadata checksum"));
}

TEST_CASE("a file cut short anywhere is called truncated") {
  const std::string file = Draft().bytes();
  for (std::size_t size = 0; size < file.size(); size += size < 16 ? 1 : 97) {
    CHECK(refusal(file.substr(0, size)).find("truncated") != std::string::npos);
  }
}

TEST_CASE("other files are refused") {
  CHECK(refusal("PK\3\4 a PyTorch pickle") == "not a safetensors file");
  CHECK(refusal("\xff\xff\xff\xff\xff\xff\xff\xff{}") == "the header is larger than 1 MiB");
  CHECK(refusal(std::string("\2\0\0\0\0\0\0\0{]", 10)) == "the header is not valid JSON");
  CHECK(load_model("absent.safetensors").error().message.starts_with("absent.safetensors: "));
  CHECK_FALSE(load_model(DUCTUS_SOURCE_DIR));
}

}  // namespace
}  // namespace ditto::testing
