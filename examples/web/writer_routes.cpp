// Every route that needs a profile is in this one file, because Eigen is slow to compile.

#include "ductus/io/json/write.hpp"
#include "penid/penid.hpp"
#include "routes.hpp"

namespace ductus::web {
namespace {

Response no_such_profile(const Call& call) {
  return failure(404, "there is no such profile; the server holds the " +
                          std::to_string(call.state.options.limits.profiles) +
                          " last used until it stops, so enrol again or upload its file");
}

std::string_view name_in_path(const Call& call) {
  return std::string_view(call.request.path).substr(call.request.path.rfind('/') + 1);
}

/// Keeps the profile, and describes it.
Response keep(const Call& call, Result<penid::Profile> made, int status_if_failed) {
  if (!made) return failure(status_if_failed, made.error().message);
  const auto profile = std::make_shared<const penid::Profile>(std::move(*made));
  std::string json;
  detail::JsonObjectWriter object(json);
  append_json_string(object.member("profile"), call.state.profiles.add(profile));
  append_json_string(object.member("channels"), describe(profile->channels()));
  detail::JsonObjectWriter writers(object.member("writers"));
  for (const std::string& writer : profile->writers()) {
    writers.member(writer) += std::to_string(profile->stroke_count(writer));
  }
  writers.close();
  object.close();
  return {200, json_type, json + "\n"};
}

Result<penid::Profile> corrected(penid::Profile profile, std::span<const Ink> inks) {
  const auto strokes = penid::labelled_strokes(inks);
  if (strokes.empty()) return Error{"no stroke has a writer"};
  if (const auto done = profile.correct(strokes); !done) return done.error();
  return profile;
}

}  // namespace

Result<> load_default_profile(State& state) {
  if (state.options.profile.empty()) return {};
  auto profile = penid::load_profile(state.options.profile);
  if (!profile) return profile.error();
  state.default_profile = std::make_shared<const penid::Profile>(std::move(*profile));
  return {};
}

Response post_enroll(const Call& call, std::vector<Ink>& inks) {
  const std::string_view method = call.query.text("method");
  const auto seed = call.query.integer("seed");
  if (call.query.texts("profile").empty()) {
    const auto chosen = method == "paper" ? penid::Method::paper : penid::Method::learned;
    return keep(call, penid::enroll(inks, {chosen, seed.value_or(0)}), 422);
  }
  if (!method.empty() || seed) return failure(400, "a profile keeps its own method and seed");
  const SharedProfile earlier = call.state.profiles.find(call.query.text("profile"));
  return earlier ? keep(call, corrected(*earlier, inks), 422) : no_such_profile(call);
}

Response post_identify(const Call& call, std::vector<Ink>& inks) {
  const bool named = !call.query.texts("profile").empty();
  const SharedProfile profile =
      named ? call.state.profiles.find(call.query.text("profile")) : call.state.default_profile;
  if (!profile) {
    return named ? no_such_profile(call) : failure(400, "name a profile from /v1/enroll");
  }
  const penid::PageOptions options{call.query.flag("closed_set"), call.query.flag("context")};
  return change_each(inks, [&](Ink& ink) { return annotate_writers(ink, *profile, options); });
}

Response post_cluster(const Call& call, std::vector<Ink>& inks) {
  const penid::ClusterOptions options{.writers = call.query.integer("writers").value_or(0)};
  return change_each(inks, [&](Ink& ink) { return penid::annotate_clusters(ink, options); });
}

Response post_profile(const Call& call) {
  return keep(call, penid::Profile::from_bytes(call.request.body), 400);
}

Response get_profile(const Call& call) {
  const SharedProfile profile = call.state.profiles.find(name_in_path(call));
  if (!profile) return no_such_profile(call);
  return {200, "application/octet-stream", profile->to_bytes()};
}

Response delete_profile(const Call& call) {
  if (!call.state.profiles.remove(name_in_path(call))) return no_such_profile(call);
  return {200, json_type, "{}\n"};
}

}  // namespace ductus::web
