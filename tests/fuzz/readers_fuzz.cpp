// Any bytes give inks or errors, and each ink that is read survives being written and read again.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "ductus/io.hpp"

namespace {

void require_reads_as(const std::string& written, const std::string& json) {
  const auto again = ductus::read_ink(written);
  if (again && ductus::to_ink_json(*again) == json) return;
  std::fprintf(stderr, "%s\ndoes not read back: %s\n", written.c_str(),
               again ? ductus::to_ink_json(*again).c_str() : again.error().message.c_str());
  std::abort();
}

/// Most inputs get the defaults; their length picks each option now and then.
ductus::ReadOptions options_for(std::size_t size) {
  constexpr const char* columns[] = {"x=a,y=b", "ink,x,y,t", "dx,dy,pen_up", "x,y,event,label"};
  ductus::ReadOptions options;
  if (size % 7 == 0) options.format = static_cast<ductus::Format>(size % 5);
  if (size % 11 == 0) options.columns = columns[size % 4];
  if (size % 13 == 0) options.decimal = static_cast<ductus::DecimalMark>(size % 3);
  return options;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  ductus::InkReader reader(bytes, options_for(size));
  while (const auto ink = reader.next()) {
    if (!*ink || ductus::InkView(**ink).point_count() > 200) continue;
    const std::string json = ductus::to_ink_json(**ink);
    require_reads_as(json, json);
    std::string csv(ductus::ink_csv_header);
    ductus::append_ink_csv(csv, **ink, 0);
    require_reads_as(csv, json);
  }
  return 0;
}
