#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ductus/result.hpp"
#include "http.hpp"

namespace ductus::web {

class Predictors;
struct State;

struct ServiceOptions {
  Limits limits{};
  std::vector<std::string> origins{};  ///< Other sites whose pages may call the service.
  std::string profile{};               ///< A file: the profile for requests that name none.
};

/// The REST service and its page, apart from any socket.
class Service final : public Handler {
 public:
  /// Fails if an origin is malformed or the profile cannot be read.
  static Result<Service> create(std::shared_ptr<Predictors> predictors, ServiceOptions options);

  [[nodiscard]] const Limits& limits() const override;
  [[nodiscard]] std::optional<Response> refuse(const Request& request) const override;
  Response answer(const Request& request) override;
  [[nodiscard]] Pairs headers_for(const Request& request) const override;

 private:
  explicit Service(std::shared_ptr<State> state) : state_(std::move(state)) {}

  [[nodiscard]] bool is_invited(const std::string& origin) const;

  std::shared_ptr<State> state_;
};

}  // namespace ductus::web
