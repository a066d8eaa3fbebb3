#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "penid/detail/profile_format.hpp"
#include "penid/detail/roster.hpp"
#include "penid/features.hpp"
#include "penid/identity.hpp"
#include "penid/labelled.hpp"

namespace penid {

struct EnrollOptions {
  Method method = Method::learned;
  std::uint64_t seed = 0;  ///< The same strokes and seed give the same profile, in any order.
};

/// The enrolled writers' strokes, and the metric learned from them. Copies are cheap and
/// independent. Const members are thread-safe. Each edit learns the metric afresh, as enrolment
/// does, and one that fails changes nothing.
class Profile {
 public:
  /// A profile of nobody.
  explicit Profile(const EnrollOptions& options = {})
      : enrolment_(std::make_shared<detail::Enrolment>(
            detail::Roster{options.method, options.seed, {}, {}})) {}

  /// Reads what `to_bytes` wrote, in this release or an earlier one. Fails if the bytes are not a
  /// profile, are damaged, or are of a later format.
  DUCTUS_PER_ISA static Result<Profile> from_bytes(std::string_view bytes) {
    auto enrolment = detail::read_profile(bytes);
    if (!enrolment) return enrolment.error();
    Profile profile;
    profile.adopt(std::move(*enrolment));
    return profile;
  }

  /// The profile file's contents. They are biometric data.
  [[nodiscard]] std::string to_bytes() const { return detail::write_profile(*enrolment_); }

  /// The names, sorted by their bytes.
  [[nodiscard]] std::span<const std::string> writers() const { return roster().writers; }
  [[nodiscard]] Method method() const { return roster().method; }

  /// The channels that enrolment found usable: those that vary, and that every writer has.
  [[nodiscard]] Channels channels() const { return enrolment_->channels; }

  /// The raw reading that it takes for full pressure, or 0 if no enrolled file left that open.
  /// Enrolling and `annotate_writers` move ink to it; elsewhere, call
  /// `ductus::assume_pressure_max`.
  [[nodiscard]] double pressure_max() const { return roster().pressure_max; }

  /// Of everybody, or of one writer; 0 for a name that is not enrolled.
  [[nodiscard]] std::size_t stroke_count() const { return roster().samples.size(); }
  [[nodiscard]] std::size_t stroke_count(std::string_view writer) const {
    return static_cast<std::size_t>(
        std::count_if(roster().samples.begin(), roster().samples.end(),
                      [number = roster().find(writer)](auto& s) { return s.writer == number; }));
  }

  /// Names the writer from the stroke alone. If `chances` is not empty, it has an element for each
  /// of `writers`, and gets their probabilities. Fails if the stroke is invalid or empty, or if
  /// nobody is enrolled. A stroke that lacks some of `channels` is judged on the rest, under a
  /// metric that the first such call learns (see `prepare`). Otherwise it allocates nothing.
  DUCTUS_PER_ISA Result<Identity> identify(const StrokeView& stroke,
                                           const IdentifyOptions& options = {},
                                           std::span<float> chances = {}) const {
    detail::Evidence evidence;
    return judge(stroke, options, chances, evidence);
  }

  /// Learns now the metric for strokes that have only `available`, such as a mouse's
  /// (`Channels::time`), so that `identify` never has to. It takes as long as enrolment.
  DUCTUS_PER_ISA void prepare(Channels available) const {
    if (!writers().empty()) enrolment_->model(available & channels());
  }

  /// Enrols more strokes, of old writers or new; copies of one are learned from once. Fails if a
  /// stroke is invalid, empty or nameless, past `max_writers`, or if the paper's method would be
  /// left with no channel.
  DUCTUS_PER_ISA Result<> add(std::span<const LabelledStroke> strokes) {
    return enrol(strokes, false);
  }

  /// Like `add`, but a stroke that is already enrolled, under any name, only changes its writer.
  DUCTUS_PER_ISA Result<> correct(std::span<const LabelledStroke> strokes) {
    return enrol(strokes, true);
  }

  /// Fails if `writer` is not enrolled, or if `name` is empty or taken.
  DUCTUS_PER_ISA Result<> rename(std::string_view writer, std::string_view name) {
    if (name.empty()) return Error{"a writer's name cannot be empty"};
    if (name != writer && check_enrolled(name)) {
      return Error{quoted(name) + " is already enrolled; merge the two instead"};
    }
    return relabel(writer, name);
  }

  /// Gives all of `writer`'s strokes to `into`. Fails unless both are enrolled.
  DUCTUS_PER_ISA Result<> merge(std::string_view writer, std::string_view into) {
    if (auto enrolled = check_enrolled(into); !enrolled) return enrolled;
    return relabel(writer, into);
  }

  /// Leaves the profile, byte for byte, as if `writer` had never been enrolled. Fails unless they
  /// are.
  DUCTUS_PER_ISA Result<> forget(std::string_view writer) {
    if (auto enrolled = check_enrolled(writer); !enrolled) return enrolled;
    detail::Roster edited = roster();
    std::erase_if(edited.samples,
                  [number = edited.find(writer)](auto& sample) { return sample.writer == number; });
    return replace(std::move(edited));
  }

 private:
  friend class Tracker;

  DUCTUS_PER_ISA Result<Identity> judge(const StrokeView& stroke, const IdentifyOptions& options,
                                        std::span<float> chances,
                                        detail::Evidence& evidence) const {
    if (writers().empty()) return Error{"nobody is enrolled"};
    if (!chances.empty() && chances.size() != writers().size()) {
      return Error{"`chances` needs one element for each writer"};
    }
    const auto reading = detail::read_stroke(stroke);
    if (!reading) return reading.error();
    const Channels shared = reading->channels & channels();
    if (method() == Method::paper && shared == Channels::none) return paper_needs_channels();
    const detail::Model& model = enrolment_->model(shared);
    evidence = model.weigh(detail::features_of(method(), reading->stroke, shared));
    detail::PerWriter own_chances;
    if (chances.empty()) chances = std::span(own_chances).first(writers().size());
    model.calibration.probabilities(evidence, chances);
    Identity identity{
        {}, evidence.winner, chances[evidence.winner], model.calibration.novelty(evidence), shared};
    if (options.closed_set || identity.novelty <= 1) identity.writer = writers()[evidence.winner];
    return identity;
  }

  static std::string quoted(std::string_view name) {
    return std::string(1, '"').append(name) + '"';
  }

  static Error paper_needs_channels() {
    return {
        "the paper's method needs time, pressure or tilt, and this ink has none that it can use"};
  }

  [[nodiscard]] const detail::Roster& roster() const { return enrolment_->roster; }

  [[nodiscard]] Result<> check_enrolled(std::string_view writer) const {
    if (roster().find(writer) < writers().size()) return {};
    return Error{quoted(writer) + " is not enrolled"};
  }

  DUCTUS_PER_ISA Result<> enrol(std::span<const LabelledStroke> strokes, bool replacing) {
    detail::Roster edited = roster();
    if (auto added = edited.add(strokes, replacing); !added) return added;
    return replace(std::move(edited));
  }

  DUCTUS_PER_ISA Result<> relabel(std::string_view writer, std::string_view name) {
    if (auto enrolled = check_enrolled(writer); !enrolled) return enrolled;
    detail::Roster edited = roster();
    edited.writers[edited.find(writer)] = name;
    return replace(std::move(edited));
  }

  DUCTUS_PER_ISA Result<> replace(detail::Roster edited) {
    edited.tidy();
    auto enrolment = std::make_shared<detail::Enrolment>(std::move(edited));
    const bool blind = method() == Method::paper && enrolment->channels == Channels::none;
    if (blind && !enrolment->roster.writers.empty()) return paper_needs_channels();
    adopt(std::move(enrolment));
    return {};
  }

  DUCTUS_PER_ISA void adopt(std::shared_ptr<const detail::Enrolment> enrolment) {
    enrolment_ = std::move(enrolment);
    prepare(Channels::all);
  }

  std::shared_ptr<const detail::Enrolment> enrolment_;
};

/// Learns a profile. Fails if there are no strokes, or as `Profile::add` does. Thread-safe.
DUCTUS_PER_ISA inline Result<Profile> enroll(std::span<const LabelledStroke> strokes,
                                             const EnrollOptions& options = {}) {
  if (strokes.empty()) return Error{"no stroke has a writer, so there is nobody to enrol"};
  Profile profile(options);
  if (auto added = profile.add(strokes); !added) return added.error();
  return profile;
}

/// The same, for the `labelled_strokes` of the inks.
DUCTUS_PER_ISA inline Result<Profile> enroll(std::span<const Ink> inks,
                                             const EnrollOptions& options = {}) {
  return enroll(labelled_strokes(inks), options);
}

}  // namespace penid
