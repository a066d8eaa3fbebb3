#pragma once

// What passes between the HTTP server and the service.

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/io/json/string.hpp"

namespace ductus::web {

/// docs/web.md explains each.
struct Limits {
  std::size_t head_bytes = std::size_t{32} << 10U;
  std::size_t body_bytes = std::size_t{8} << 20U;
  std::size_t points = 500'000;
  std::size_t profiles = 32;
  std::size_t connections = 128;
  std::chrono::milliseconds transfer_time{10'000};  ///< For a whole request, or a whole response.
  std::chrono::milliseconds idle_time{5'000};
};

using Pairs = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method;
  std::string path;
  Pairs query{};
  std::string host{};
  std::optional<std::string> origin{};
  std::string body{};
};

struct Response {
  int status = 200;
  std::string type{};
  std::string body{};
  Pairs headers{};
};

inline constexpr const char* json_type = "application/json";

inline Response failure(int status, std::string_view message) {
  std::string json = "{\"error\":";
  append_json_string(json, message);
  return {status, json_type, json + "}\n"};
}

/// What a server serves. Thread-safe.
class Handler {
 public:
  virtual ~Handler() = default;

  [[nodiscard]] virtual const Limits& limits() const = 0;

  /// Why a request will not be served, if that is plain without its body.
  [[nodiscard]] virtual std::optional<Response> refuse(const Request& request) const = 0;

  virtual Response answer(const Request& request) = 0;

  /// What every response to this request carries.
  [[nodiscard]] virtual Pairs headers_for(const Request& request) const = 0;
};

}  // namespace ductus::web
