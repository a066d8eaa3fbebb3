#pragma once

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <utility>

#include "ditto/weights/default.hpp"
#include "support/scratch.hpp"
#include "web/predictors.hpp"
#include "web/service.hpp"

namespace ductus::testing {

inline const std::string letter_z =
    R"({"label":"Z","strokes":[{"x":[0,80,0,80],"y":[0,0,99,99]}]})";

inline Result<web::Service> create_service(web::ServiceOptions options) {
  static const auto predictors = std::make_shared<web::Predictors>(ditto::Model::builtin());
  return web::Service::create(predictors, std::move(options));
}

inline web::Service service_with(web::ServiceOptions options = {}) {
  auto service = create_service(std::move(options));
  REQUIRE_MESSAGE(service, service.error().message);
  return *service;
}

inline web::Request get(std::string path) { return {"GET", std::move(path), {}, "localhost:80"}; }

inline web::Request post(std::string path, std::string body, web::Pairs query = {}) {
  return {"POST", std::move(path), std::move(query), "localhost:80", {}, std::move(body)};
}

/// For a `web::Response` or a `Reply`.
template <class Answer>
void check_refusal(const Answer& answer, int status, std::string_view cause) {
  INFO(answer.body);
  CHECK(answer.status == status);
  CHECK(answer.body.starts_with("{\"error\":"));
  CHECK(contains(answer.body, cause));
}

}  // namespace ductus::testing
