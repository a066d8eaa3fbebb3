#include "ditto/compare.hpp"
#include "ditto/repair.hpp"
#include "ditto/resample.hpp"
#include "ductus/io/json/write.hpp"
#include "figure.hpp"
#include "predictors.hpp"
#include "routes.hpp"

namespace ductus::web {
namespace {

using detail::JsonObjectWriter;

ditto::Options timing_options(const Query& query) {
  return {.points = query.choice<PointKind>(parameter::points),
          .rate_hz = query.number("rate"),
          .pace = ditto::pace_named(query.text("pace")).value_or(ditto::Pace::unknown),
          .duration_ms = query.number("duration"),
          .seed = query.integer("seed"),
          .smooth_speed = query.flag("smooth")};
}

std::string findings_json(std::span<const ditto::Finding> findings) {
  std::string json = "[";
  for (const ditto::Finding& finding : findings) {
    if (json.size() > 1) json += ',';
    JsonObjectWriter object(json);
    object.member("stroke") += std::to_string(finding.stroke);
    object.member("point") += std::to_string(finding.point);
    object.member("count") += std::to_string(finding.count);
    append_json_string(object.member("message"), finding.message);
    object.close();
  }
  return json + "]";
}

/// `next` is null for the slowest.
void append_ranked(std::string& json, const ditto::RankedDesign& entry, const Ink& design,
                   const ditto::RankedDesign* next) {
  JsonObjectWriter object(json);
  object.member("design") += std::to_string(entry.design);
  if (const auto label = design.fields.get("label")) {
    append_json_string(object.member("label"), *label);
  }
  object.member("rank") += std::to_string(entry.rank);
  append_number(object.member("duration_ms"), entry.duration_ms);
  if (const auto interval = entry.interval_ms) {
    detail::append_json_numbers(object.member("duration_interval_ms"),
                                {{interval->low, interval->high}});
  }
  if (next != nullptr) {
    append_number(object.member("chance_faster_than_next"),
                  ditto::chance_faster(entry.duration_ms, next->duration_ms));
    object.member("too_close_to_call") +=
        ditto::too_close_to_call(entry.duration_ms, next->duration_ms) ? "true" : "false";
  }
  object.close();
}

}  // namespace

Response post_time(const Call& call, std::vector<Ink>& inks) {
  const ditto::Options options = timing_options(call.query);
  if (const auto valid = ditto::validate(options); !valid)
    return failure(400, valid.error().message);
  const std::vector<InkView> views(inks.begin(), inks.end());
  std::vector<ditto::Timing> timings(inks.size());
  const auto results = call.state.predictors->lend([&](ditto::Predictor& predictor) {
    std::vector<Result<>> each(inks.size());
    predictor.predict(views, options, timings, each);
    return each;
  });
  const bool with_speed = options.smooth_speed || call.query.flag("speed");
  return change_each(inks, [&](Ink& ink) {
    const auto i = static_cast<std::size_t>(&ink - inks.data());
    if (results[i]) ditto::annotate(ink, timings[i]);
    if (results[i] && with_speed) ditto::annotate_speed(ink, options.smooth_speed);
    return results[i];
  });
}

Response post_repair(const Call& call, std::vector<Ink>& inks) {
  return call.state.predictors->lend([&](ditto::Predictor& predictor) {
    return change_each(inks, [&](Ink& ink) -> Result<> {
      const auto findings = call.query.flag("check") ? ditto::check_times(predictor, ink)
                                                     : ditto::repair(predictor, ink);
      if (!findings) return findings.error();
      ink.fields.set_json("findings", findings_json(*findings));
      return {};
    });
  });
}

Response post_compare(const Call& call, std::vector<Ink>& inks) {
  if (inks.size() < 2) return failure(422, "compare needs two designs or more");
  const ditto::Pace pace = ditto::pace_named(call.query.text("pace")).value_or(ditto::Pace::medium);
  const auto ranking = call.state.predictors->lend(
      [&](ditto::Predictor& predictor) { return ditto::compare(predictor, inks, pace); });
  if (!ranking) return failure(422, ranking.error().message);
  std::string json = "[";
  for (const ditto::RankedDesign& entry : *ranking) {
    const bool last = &entry == &ranking->back();
    append_ranked(json, entry, inks[entry.design], last ? nullptr : &entry + 1);
    json += last ? "]\n" : ",\n";
  }
  return {200, json_type, std::move(json)};
}

Response post_plot(const Call& call, std::vector<Ink>& inks) {
  const Query& query = call.query;
  Figure figure{.recorded = query.flag("recorded"),
                .timing = timing_options(query),
                .view = std::string(query.text("view"))};
  if (!query.text("kind").empty()) figure.kind = query.text("kind");
  figure.layout.width = query.number("width").value_or(figure.layout.width);
  figure.layout.height = query.number("height").value_or(figure.layout.height);
  figure.layout.writers = query.texts("writer");
  auto svg = call.state.predictors->lend(
      [&](ditto::Predictor& predictor) { return draw(figure, inks, predictor); });
  if (!svg) return failure(422, svg.error().message);
  return {200, "image/svg+xml", std::move(*svg)};
}

}  // namespace ductus::web
