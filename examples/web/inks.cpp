// Ink in and out. The readers are slow to compile, so only this file includes them.

#include "ductus/io.hpp"
#include "routes.hpp"

namespace ductus::web {

Response with_inks(const Call& call, Response (*answer)(const Call&, std::vector<Ink>&)) {
  const Query& query = call.query;
  const ReadOptions options{.format = query.choice<Format>(parameter::format),
                            .columns = std::string(query.text("columns")),
                            .time_unit = query.choice<TimeUnit>(parameter::time_unit),
                            .pressure_max = query.number("pressure_max").value_or(0),
                            .decimal = query.choice<DecimalMark>(parameter::decimal)};
  if (options.pressure_max < 0) return failure(400, "pressure_max must be positive");
  if (detail::trimmed(call.request.body).empty()) {
    return failure(400, "the body is empty; send ink, as with curl --data-binary @FILE");
  }

  // An ink or a stroke takes far more memory than its few bytes, so each counts as a point too.
  const std::size_t limit = call.state.options.limits.points;
  std::size_t points = 0;
  std::vector<Ink> inks;
  InkReader reader(call.request.body, options);
  while (auto ink = reader.next()) {
    if (!*ink) return failure(400, ink->error().message);
    points += InkView(**ink).point_count() + (*ink)->strokes.size() + 1;
    if (points > limit) {
      return failure(413, "the ink is over the limit of " + std::to_string(limit) +
                              " points; send less at a time, or use the command line");
    }
    inks.push_back(std::move(**ink));
  }
  return answer(call, inks);
}

Response inks_response(std::span<const Ink> inks) {
  std::string json = "[";
  for (const Ink& ink : inks) {
    if (json.size() > 1) json += ",\n";
    append_ink_json(json, ink);
  }
  return {200, json_type, std::move(json += "]\n")};
}

}  // namespace ductus::web
