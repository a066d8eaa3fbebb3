// Ductus for JavaScript. A stroke is an object with an array for each channel, as in ink JSON. A
// failure comes back as {error: message}.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <ditto/ditto.hpp>
#include <penid/penid.hpp>
#include <string>
#include <vector>

namespace {

using emscripten::val;

ductus::Stroke to_stroke(const val& object) {
  const auto channel = [&](const char* name) {
    const val values = object[name];
    return values.isUndefined() ? std::vector<double>()
                                : emscripten::convertJSArrayToNumberVector<double>(values);
  };
  return {channel("x"),        channel("y"),      channel("t"),
          channel("pressure"), channel("tilt_x"), channel("tilt_y")};
}

val object_with(const char* key, const val& value) {
  val object = val::object();
  object.set(key, value);
  return object;
}

val failure(const ductus::Error& error) { return object_with("error", val(error.message)); }

class Whiteboard {
 public:
  /// {t}: when the hand reaches each point, in milliseconds.
  val time(const val& stroke) {
    const auto timing = predictor_.predict(ductus::Ink{.strokes = {to_stroke(stroke)}});
    return timing ? object_with("t", val::array(timing->t)) : failure(timing.error());
  }

  val enroll(const std::string& writer, const val& strokes) {
    ductus::Ink page{.writer = writer};
    for (const val& stroke : emscripten::vecFromJSArray<val>(strokes)) {
      page.strokes.push_back(to_stroke(stroke));
    }
    const auto added = profile_.add(penid::labelled_strokes({&page, 1}));
    return added ? val::object() : failure(added.error());
  }

  /// {writer}: a name, or null for a stranger.
  val identify(const val& stroke) {
    const auto who = profile_.identify(to_stroke(stroke));
    if (!who) return failure(who.error());
    return object_with("writer", who->writer ? val(std::string(*who->writer)) : val::null());
  }

 private:
  ditto::Predictor predictor_{ditto::Model::builtin()};
  penid::Profile profile_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(ductus) {
  emscripten::class_<Whiteboard>("Whiteboard")
      .constructor()
      .function("time", &Whiteboard::time)
      .function("enroll", &Whiteboard::enroll)
      .function("identify", &Whiteboard::identify);
}
