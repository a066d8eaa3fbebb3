#include "routes.hpp"

#include "ductus/io/json/string.hpp"
#include "ductus/plot/colors.hpp"

namespace ductus::web {
namespace {

Response get_info(const Call& call) {
  const Limits& limits = call.state.options.limits;
  std::string json = "{\"version\":\"" DUCTUS_VERSION "\",\"max_body_bytes\":" +
                     std::to_string(limits.body_bytes) +
                     ",\"max_points\":" + std::to_string(limits.points) + ",\"writer_colors\":[";
  for (const std::string_view color : plot_colors) {
    if (json.back() != '[') json += ',';
    append_json_string(json, color);
  }
  return {200, json_type, json + "]}\n"};
}

Response post_convert(const Call& /*call*/, std::vector<Ink>& inks) { return inks_response(inks); }

/// A route whose body is ink.
template <Response (*Answer)(const Call&, std::vector<Ink>&)>
Route ink_route(std::string_view path, std::string_view summary, std::string_view gives,
                std::vector<Parameter> parameters, bool learns = false) {
  using namespace parameter;
  parameters.insert(parameters.end(), {format, columns, time_unit, pressure_max, decimal});
  const auto answer = [](const Call& call) { return with_inks(call, Answer); };
  return {"POST", path, summary, answer, "Ink", gives, std::move(parameters), learns};
}

}  // namespace

std::span<const Route> routes() {
  using namespace parameter;
  static const std::vector<Route> all{
      ink_route<post_time>("/v1/time", "Predict when the hand reaches each point", "Inks",
                           {points, rate, pace, duration, seed, speed, smooth}),
      ink_route<post_repair>("/v1/repair", "Mend missing or impossible times", "Inks", {check}),
      ink_route<post_compare>("/v1/compare", "Rank gesture designs by their time", "Ranking",
                              {pace}),
      ink_route<post_plot>(
          "/v1/plot", "Plot timing or writers as SVG", "Svg",
          {kind, recorded, width, height, view, writer, points, rate, pace, duration, seed}),
      ink_route<post_convert>("/v1/convert", "Read any supported format as ink JSON", "Inks", {}),
      ink_route<post_enroll>("/v1/enroll",
                             "Learn a profile from strokes that name their writer; with `profile`, "
                             "a copy of that one with these strokes added or corrected",
                             "Profile", {method, seed, profile}, true),
      ink_route<post_identify>("/v1/identify", "Tell who drew each stroke", "Inks",
                               {profile, closed_set, context}),
      ink_route<post_cluster>("/v1/cluster", "Group strokes by writer, with nobody enrolled",
                              "Inks", {writers}, true),
      {"POST",
       "/v1/profiles",
       "Upload a profile file",
       post_profile,
       "ProfileFile",
       "Profile",
       {},
       true},
      {"GET", "/v1/profiles/{profile}", "Download a profile file", get_profile, "", "ProfileFile"},
      {"DELETE", "/v1/profiles/{profile}", "Forget a profile", delete_profile, "", "Object"},
      {"GET", "/v1/info", "The version, the limits and the writers' colours", get_info, "",
       "Object"},
      {"GET", "/openapi.json", "This description", get_openapi, "", "Object"},
  };
  return all;
}

}  // namespace ductus::web
