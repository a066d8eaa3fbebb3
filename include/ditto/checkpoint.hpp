#pragma once

// Loads the checkpoints that weights/train writes. docs/checkpoints.md describes the format.

#include <cmath>
#include <ditto/model.hpp>
#include <ditto/network/metadata.hpp>
#include <ditto/network/parameters.hpp>
#include <ditto/network/safetensors.hpp>
#include <ductus/number.hpp>
#include <filesystem>
#include <fstream>

namespace ditto {
namespace detail {

inline std::string shape_text(const std::vector<std::uint64_t>& shape) {
  std::string text(1, '[');
  for (const std::uint64_t size : shape) {
    text.append(text.size() > 1 ? ", " : "").append(std::to_string(size));
  }
  return text.substr(0, 60) + ']';
}

/// Hands out a file's tensors, and remembers what was wrong with the first that it could not.
class CheckpointSource final : public TensorSource {
 public:
  explicit CheckpointSource(const Safetensors& file) : file_(file) {}

  const float* fetch(const char* name, std::size_t rows, std::size_t columns) override {
    const auto refuse = [&](const std::string& why) {
      if (status_) status_ = ductus::Error{std::string("tensor ") + name + " " + why};
      return nullptr;
    };
    const auto entry = file_.tensors.find(name);
    if (entry == file_.tensors.end()) return refuse("is missing");
    const Safetensors::Tensor& tensor = entry->second;
    if (tensor.type != "F32") return refuse("is " + tensor.type.substr(0, 20) + "; expected F32");

    std::vector<std::uint64_t> shape{rows, columns};
    if (rows == 0) shape = {columns};
    if (tensor.shape != shape) {
      return refuse("has shape " + shape_text(tensor.shape) + "; expected " + shape_text(shape));
    }
    if (tensor.bytes.size() != std::max<std::size_t>(rows, 1) * columns * sizeof(float)) {
      return refuse("has the wrong number of bytes for its shape");
    }
    values_ = tensor.floats();
    for (const float value : values_) {
      if (!ductus::is_finite(value)) return refuse("holds a NaN or an infinity");
      if (std::abs(value) > 1e9F) return refuse("holds a value beyond 1e9");
    }
    return values_.data();
  }

  [[nodiscard]] const ductus::Result<>& status() const { return status_; }

 private:
  const Safetensors& file_;
  std::vector<float> values_;
  ductus::Result<> status_;
};

/// Covers the tensors, and the two sizes that neither they nor the test vector confirm.
inline std::uint32_t checksum(const Safetensors& file) {
  const std::string sizes =
      metadata_text(file.metadata, "window") + ',' + metadata_text(file.metadata, "overlap");
  std::uint32_t crc = crc32(std::as_bytes(std::span(sizes)));
  for (const auto& [name, tensor] : file.tensors) crc = crc32(tensor.bytes, crc);
  return crc;
}

inline ductus::Result<> check_checksum(const Safetensors& file) {
  const std::string text = metadata_text(file.metadata, "checksum");
  std::uint32_t stated = 0;
  if (text.size() != 8 || std::from_chars(&text[0], &text[8], stated, 16).ptr != &text[8]) {
    return bad_metadata(file.metadata, "checksum", "8 hexadecimal digits");
  }
  if (checksum(file) != stated)
    return ductus::Error{"the file is damaged: its checksum does not match"};
  return {};
}

/// Runs the stored input, which shows that this build computes what the training code did.
DUCTUS_PER_ISA inline ductus::Result<> replay_test_vector(const Safetensors& file,
                                                          const Model& model) {
  constexpr std::uint64_t most_steps = 256;
  const Architecture& a = model.architecture();
  const auto entry = file.tensors.find("test.input");
  const bool shaped = entry != file.tensors.end() && !entry->second.shape.empty();
  const auto steps = static_cast<std::size_t>(
      std::clamp<std::uint64_t>(shaped ? entry->second.shape[0] : 1, 1, most_steps));

  CheckpointSource inputs(file);
  CheckpointSource outputs(file);
  const float* input = inputs.fetch("test.input", steps, a.inputs);
  const float* expected = outputs.fetch("test.output", steps, a.outputs);
  if (input == nullptr) return inputs.status();
  if (expected == nullptr) return outputs.status();

  std::vector<float> actual(steps * a.outputs);
  const Sequence sequence{input, actual.data(), steps};
  Runner(model, Precision::f32).run({&sequence, 1});
  for (std::size_t n = 0; n < actual.size(); ++n) {
    if (!ductus::is_finite(actual[n]) ||
        std::abs(actual[n] - expected[n]) > 2e-3F * (1 + std::abs(expected[n]))) {
      return ductus::Error{"the test vector does not replay: step " +
                           std::to_string(n / a.outputs) + " gives " + std::to_string(actual[n]) +
                           " and not " + std::to_string(expected[n])};
    }
  }
  return {};
}

}  // namespace detail

/// Reads a checkpoint from memory, and keeps no reference to it. Checks the format version, every
/// tensor, the checksum and the test vector; an error names what is wrong. Thread-safe.
DUCTUS_PER_ISA inline ductus::Result<Model> load_model(std::span<const std::byte> bytes) {
  const auto file = detail::parse_safetensors(bytes);
  if (!file) return file.error();
  if (auto known = detail::check_format(file->metadata); !known) return known.error();
  const auto architecture = detail::read_architecture(file->metadata);
  if (!architecture) return architecture.error();

  detail::CheckpointSource source(*file);
  Model model(detail::make_weights(*architecture, source));
  if (!source.status()) return source.status().error();
  if (auto intact = detail::check_checksum(*file); !intact) return intact.error();
  if (auto replayed = detail::replay_test_vector(*file, model); !replayed) return replayed.error();
  return model;
}

/// Reads a checkpoint file of up to 1 GiB. An error starts with the path.
DUCTUS_PER_ISA inline ductus::Result<Model> load_model(const std::filesystem::path& path) {
  const auto failure = [&](std::string why) {
    return ductus::Error{std::move(why)}.in(path.string());
  };
  std::error_code code;
  const std::uintmax_t size = std::filesystem::file_size(path, code);
  if (code) return failure(code.message());
  if (size > (1U << 30U)) return failure("a checkpoint is at most 1 GiB");

  std::vector<char> bytes(static_cast<std::size_t>(size));
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    return failure("cannot be read");
  }
  auto model = load_model(std::as_bytes(std::span(bytes)));
  if (!model) return failure(model.error().message);
  return model;
}

}  // namespace ditto
