// Any bytes give a model or an error.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "ditto/checkpoint.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto model = ditto::load_model(std::as_bytes(std::span(data, size)));
  if (!model && model.error().message.empty()) std::abort();
  return 0;
}
