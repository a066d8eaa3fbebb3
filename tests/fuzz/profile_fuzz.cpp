// Any bytes give a profile that works, or an error.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "penid/penid.hpp"

namespace {

ductus::Stroke stroke_of_size(double size) {
  return {.x = {0, size, 9},
          .y = {0, 3, size},
          .t = {0, 8, 16},
          .pressure = {0.1, 1 / size, 0.2},
          .tilt_x = {size, 9, 9},
          .tilt_y = {1, 2, size}};
}

std::string small_profile(penid::Method method) {
  const ductus::Ink inks[] = {{.strokes = {stroke_of_size(2), stroke_of_size(3)}, .writer = "a"},
                              {.strokes = {stroke_of_size(7), stroke_of_size(8)}, .writer = "b"}};
  return penid::enroll(inks, {.method = method})->to_bytes();
}

/// A profile without a usable metric is learned afresh, which takes seconds under the sanitizers.
bool needs_learning(std::string_view bytes) {
  const auto body = penid::detail::unwrap_profile(bytes);
  if (!body) return false;
  penid::detail::ByteReader in(*body);
  const auto roster = penid::detail::read_roster(in);
  if (!roster || roster->method != penid::Method::learned) return false;
  return in.number<std::uint32_t>() != penid::detail::model_recipe || in.text().empty();
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Starts from real profiles, and usually mends the checksum so that the parser behind it runs.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  static const std::string profiles[] = {small_profile(penid::Method::paper),
                                         small_profile(penid::Method::learned)};
  if (const std::string& fresh = profiles[seed % 2]; size < 20 && fresh.size() <= room) {
    size = fresh.copy(reinterpret_cast<char*>(data), room);
  }
  size = LLVMFuzzerMutate(data, size, room);
  if (size < sizeof(std::uint64_t) || seed % 16 == 0) return size;
  const std::string_view body(reinterpret_cast<char*>(data), size - sizeof(std::uint64_t));
  penid::detail::ByteWriter seal;
  seal.number(penid::detail::checksum(body));
  std::ranges::copy(seal.bytes, data + body.size());
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (needs_learning(bytes)) {
    static_cast<void>(penid::detail::read_profile(bytes));
    return 0;
  }
  const auto profile = penid::Profile::from_bytes(bytes);
  if (!profile) return 0;
  if (!penid::Profile::from_bytes(profile->to_bytes())) std::abort();
  const ductus::Stroke stroke = stroke_of_size(4);
  const auto identity = profile->identify(stroke);
  if (identity && !ductus::is_finite(identity->confidence)) std::abort();
  return 0;
}
// NOLINTEND(readability-identifier-naming)
