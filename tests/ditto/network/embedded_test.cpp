#include <doctest/doctest.h>

#include <ditto/checkpoint.hpp>
#include <ditto/golden/golden.hpp>
#include <ditto/weights/default.hpp>
#include <ditto/weights/paper.hpp>

namespace ditto::testing {
namespace {

/// Fails until weights/train/embed.py has been run on the shipped checkpoint.
void check_embedded(const Model& embedded, std::span<const detail::EmbeddedTensor> tensors,
                    const std::string& name) {
  CAPTURE(name);
  const std::string bytes = file_bytes(DUCTUS_SOURCE_DIR "/weights/" + name + ".safetensors");
  const auto loaded = load_model(std::as_bytes(std::span(bytes)));
  REQUIRE_MESSAGE(loaded, loaded.error().message);
  REQUIRE(embedded.architecture() == loaded->architecture());

  const auto file = detail::parse_safetensors(std::as_bytes(std::span(bytes)));
  detail::EmbeddedSource source(tensors);
  for (const auto& entry : file->tensors) {
    if (entry.first.starts_with("test.")) continue;
    CAPTURE(entry.first);
    const std::vector<float> expected = entry.second.floats();
    const auto columns = static_cast<std::size_t>(entry.second.shape.back());
    const float* actual = source.fetch(entry.first.c_str(), expected.size() / columns, columns);
    REQUIRE(actual != nullptr);
    CHECK(std::equal(expected.begin(), expected.end(), actual));
  }

  const std::vector<float> input = file->tensors.at("test.input").floats();
  const std::vector<float> expected = file->tensors.at("test.output").floats();
  std::vector<float> actual(expected.size());
  const Sequence sequence{input.data(), actual.data(),
                          input.size() / embedded.architecture().inputs};
  Runner(embedded, Precision::f32).run({&sequence, 1});
  CHECK(relative_error(actual, expected) < tolerance(Precision::f32));
}

TEST_CASE("each built-in model is its checkpoint, weight for weight") {
  check_embedded(Model::builtin(), detail::default_weights::tensors, "default");
  check_embedded(Model::paper(), detail::paper_weights::tensors, "paper");
}

}  // namespace
}  // namespace ditto::testing
