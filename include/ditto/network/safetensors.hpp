#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <ductus/result.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

namespace ditto::detail {

/// The CRC-32 of zlib, continued from `crc`.
inline std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t crc = 0) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t value = byte;
      for (int bit = 0; bit < 8; ++bit) value = (value >> 1U) ^ ((value & 1U) * 0xedb88320U);
      remainders[byte] = value;
    }
    return remainders;
  }();
  crc = ~crc;
  for (const std::byte byte : bytes) {
    crc = table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xffU] ^ (crc >> 8U);
  }
  return ~crc;
}

/// A safetensors file, as views of its bytes.
struct Safetensors {
  struct Tensor {
    std::string type;
    std::vector<std::uint64_t> shape;
    std::span<const std::byte> bytes;  ///< not aligned

    /// The values of an F32 tensor.
    [[nodiscard]] std::vector<float> floats() const {
      std::vector<float> values(bytes.size() / sizeof(float));
      if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
      return values;
    }
  };

  std::map<std::string, std::string> metadata;
  std::map<std::string, Tensor> tensors;
};

inline ductus::Result<Safetensors::Tensor> parse_tensor(const nlohmann::json& entry,
                                                        std::span<const std::byte> data) {
  const auto whole_numbers = [&](const char* key, std::vector<std::uint64_t>& numbers) {
    if (!entry.contains(key) || !entry[key].is_array()) return false;
    for (const nlohmann::json& number : entry[key]) {
      if (!number.is_number_unsigned()) return false;
      numbers.push_back(number.get<std::uint64_t>());
    }
    return true;
  };
  Safetensors::Tensor tensor;
  std::vector<std::uint64_t> range;
  if (!entry.contains("dtype") || !entry["dtype"].is_string() ||
      !whole_numbers("shape", tensor.shape) || !whole_numbers("data_offsets", range) ||
      range.size() != 2 || range[0] > range[1]) {
    return ductus::Error{"its dtype, shape or data_offsets are malformed"};
  }
  if (range[1] > data.size()) return ductus::Error{"the file is truncated before it ends"};
  tensor.type = entry["dtype"].get<std::string>();
  tensor.bytes = data.subspan(static_cast<std::size_t>(range[0]),
                              static_cast<std::size_t>(range[1] - range[0]));
  return tensor;
}

/// Reads the header. The tensors together span no more than the file does.
inline ductus::Result<Safetensors> parse_safetensors(std::span<const std::byte> file) {
  constexpr std::uint64_t largest_header = 1U << 20U;
  std::uint64_t header_size = 0;
  if (file.size() <= sizeof header_size) return ductus::Error{"the file is empty or truncated"};
  std::memcpy(&header_size, file.data(), sizeof header_size);
  file = file.subspan(sizeof header_size);
  if (file[0] != std::byte{'{'}) return ductus::Error{"not a safetensors file"};
  if (header_size > largest_header) return ductus::Error{"the header is larger than 1 MiB"};
  if (header_size > file.size()) return ductus::Error{"the file is truncated within its header"};

  const char* text = reinterpret_cast<const char*>(file.data());
  const auto header = nlohmann::json::parse(text, text + header_size, nullptr, false);
  if (!header.is_object()) return ductus::Error{"the header is not valid JSON"};
  const auto data = file.subspan(static_cast<std::size_t>(header_size));

  Safetensors result;
  std::size_t unclaimed = data.size();
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") {
      for (const auto& [key, value] : entry.items()) {
        if (value.is_string()) result.metadata[key] = value.get<std::string>();
      }
      continue;
    }
    auto tensor = parse_tensor(entry, data);
    if (!tensor) return tensor.error().in("tensor " + name);
    if (tensor->bytes.size() > unclaimed)
      return ductus::Error{"tensor " + name + " overlaps another"};
    unclaimed -= tensor->bytes.size();
    result.tensors[name] = *std::move(tensor);
  }
  return result;
}

}  // namespace ditto::detail
