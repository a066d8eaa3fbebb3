#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets.hpp"
#include "ductus/ink.hpp"
#include "parameters.hpp"
#include "state.hpp"

namespace ductus::web {

/// A request whose parameters have been checked.
struct Call {
  const Request& request;
  Query query;
  State& state;
};

struct Route {
  std::string_view method;
  std::string_view path;  ///< It may end in one `{slot}`.
  std::string_view summary;
  Response (*answer)(const Call&);
  std::string_view takes;  ///< A request body of the OpenAPI description, or empty.
  std::string_view gives;  ///< One of its responses.
  std::vector<Parameter> parameters{};
  bool learns = false;  ///< It takes long, however small the request.
};

std::span<const Route> routes();

// inks.cpp

/// Reads the body, in any format, and answers with `answer`, or with why it cannot be read.
Response with_inks(const Call& call, Response (*answer)(const Call&, std::vector<Ink>&));

/// The inks as a JSON array, one a line.
Response inks_response(std::span<const Ink> inks);

/// Applies `Result<> change(Ink&)` to each ink, and answers with the inks or the first failure.
template <class Change>
Response change_each(std::span<Ink> inks, Change change) {
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (const Result<> done = change(inks[i]); !done) {
      const std::string place = inks.size() > 1 ? "ink " + std::to_string(i + 1) + ": " : "";
      return failure(422, place + done.error().message);
    }
  }
  return inks_response(inks);
}

// timing_routes.cpp
Response post_time(const Call& call, std::vector<Ink>& inks);
Response post_repair(const Call& call, std::vector<Ink>& inks);
Response post_compare(const Call& call, std::vector<Ink>& inks);
Response post_plot(const Call& call, std::vector<Ink>& inks);

// writer_routes.cpp
Result<> load_default_profile(State& state);
Response post_enroll(const Call& call, std::vector<Ink>& inks);
Response post_identify(const Call& call, std::vector<Ink>& inks);
Response post_cluster(const Call& call, std::vector<Ink>& inks);
Response post_profile(const Call& call);
Response get_profile(const Call& call);
Response delete_profile(const Call& call);

// openapi.cpp
Response get_openapi(const Call& call);

}  // namespace ductus::web
