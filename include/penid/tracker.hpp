#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ductus/pen/sample.hpp"
#include "penid/context.hpp"
#include "penid/detail/live_stroke.hpp"
#include "penid/detail/newcomers.hpp"
#include "penid/profile.hpp"

namespace penid {

using ductus::PenSample;

struct TrackerOptions {
  bool closed_set = false;         ///< Always name an enrolled writer; there are no newcomers.
  bool context = false;            ///< Let the strokes before settle a doubtful one.
  std::size_t max_pointers = 10;   ///< Down at once.
  std::size_t max_newcomers = 16;  ///< Later strangers stay unknown.
};

struct Tracked : Identity {
  /// Set, and `writer` is not, for a stranger who has drawn several strokes. Newcomers are numbered
  /// from 0 as they appear, and keep their numbers for the tracker's life.
  std::optional<std::size_t> newcomer{};
};

/// Identifies strokes while they are drawn. Only the constructor and errors allocate. Use it on one
/// thread.
class Tracker {
 public:
  /// Keeps its own copy of the profile, into which the names in its answers point. So that a finger
  /// or a mouse never stalls it, it prepares the profile for every set of channels; the first
  /// tracker of a profile thus takes up to seven times as long as enrolment.
  DUCTUS_PER_ISA explicit Tracker(Profile profile, const TrackerOptions& options = {})
      : profile_(std::move(profile)),
        options_(options),
        pointers_(options.max_pointers),
        newcomers_(options.max_newcomers),
        takers_(detail::even_chances(profile_.writers().size() + 1)) {
    for (unsigned set = 0; set < static_cast<unsigned>(Channels::all); ++set) {
      profile_.prepare(static_cast<Channels>(set));
    }
  }

  [[nodiscard]] const Profile& profile() const { return profile_; }

  /// How many strangers have been given a number.
  [[nodiscard]] std::size_t newcomer_count() const { return newcomers_.count(); }

  /// Extends the pointer's stroke, or starts one. A missing pressure or tilt repeats its neighbour,
  /// as in `ductus::finish_stroke`. Fails if the position is not finite, or if `max_pointers`
  /// others are down.
  Result<> add(std::int64_t pointer, const PenSample& point) {
    if (!ductus::is_finite(point.x) || !ductus::is_finite(point.y)) {
      return Error{"the point's position is not a finite number"};
    }
    Pointer* down = find(pointer);
    for (std::size_t i = 0; down == nullptr && i < pointers_.size(); ++i) {
      if (pointers_[i].stroke.empty()) down = &pointers_[i];
    }
    if (down == nullptr) {
      return Error{"too many pointers are down: `max_pointers` is " +
                   std::to_string(pointers_.size())};
    }
    down->id = pointer;
    down->stroke.add({point.x, point.y, point.t, point.pressure, point.tilt.x, point.tilt.y});
    return {};
  }

  /// The likeliest member or newcomer so far. Anyone's unfinished stroke looks novel, so only
  /// `finish` tells a stranger. Fails if the pointer is not down, or as `Profile::identify` does.
  DUCTUS_PER_ISA Result<Tracked> provisional(std::int64_t pointer) {
    const Pointer* down = find(pointer);
    if (down == nullptr) return not_down(pointer);
    return judge(down->stroke.view(), false);
  }

  /// Pen-up: the stroke's final writer. Fails as `provisional` does; the stroke ends either way.
  DUCTUS_PER_ISA Result<Tracked> finish(std::int64_t pointer) {
    const Pointer* down = find(pointer);
    if (down == nullptr) return not_down(pointer);
    auto tracked = judge(down->stroke.view(), true);
    cancel(pointer);
    return tracked;
  }

  /// Drops the pointer's stroke, if it has one.
  void cancel(std::int64_t pointer) {
    if (Pointer* down = find(pointer)) down->stroke.clear();
  }

 private:
  struct Pointer {
    std::int64_t id = 0;
    detail::LiveStroke stroke;
  };

  static Error not_down(std::int64_t pointer) {
    return {"pointer " + std::to_string(pointer) + " is not down"};
  }

  Pointer* find(std::int64_t id) {
    for (Pointer& pointer : pointers_) {
      if (pointer.id == id && !pointer.stroke.empty()) return &pointer;
    }
    return nullptr;
  }

  DUCTUS_PER_ISA Result<Tracked> judge(const StrokeView& stroke, bool finished) {
    detail::Evidence evidence;
    const auto chances = std::span(likelihoods_).first(profile_.writers().size());
    const bool closed_set = options_.closed_set || !finished;
    const auto alone = profile_.judge(stroke, {closed_set}, chances, evidence);
    if (!alone) return alone.error();
    Tracked tracked{*alone};
    if (options_.context) use_context(tracked, detail::Footprint(stroke), closed_set, finished);
    if (options_.closed_set) return tracked;
    const detail::Newcomers::Sighting sighting{
        evidence.style, tracked.channels, profile_.enrolment_->model(tracked.channels).styles(),
        tracked.likeliest, !tracked.writer};
    tracked.newcomer = finished ? newcomers_.observe(sighting) : newcomers_.recognise(sighting);
    if (tracked.newcomer) tracked.writer.reset();
    return tracked;
  }

  void use_context(Identity& identity, const detail::Footprint& footprint, bool closed_set,
                   bool finished) {
    const auto link = before_ ? detail::Link(*before_, footprint) : detail::Link();
    const float handover = handovers_.chance(link);
    detail::to_likelihoods(likelihoods_, identity, closed_set, 1);
    std::copy(belief_.begin(), belief_.end(), next_belief_.begin());
    const float likelihood = detail::advance(next_belief_, handover, takers_, likelihoods_);
    if (before_) detail::settle(identity, next_belief_, profile_.writers(), closed_set);
    if (!finished) return;
    handovers_.observe(link, detail::with_handover(handover, takers_, likelihoods_) / likelihood);
    belief_.swap(next_belief_);
    // With no later strokes to undo a mistake, the past is what must count for less.
    constexpr float memory = 0.6F;
    detail::raise(belief_, memory);
    before_ = footprint;
  }

  Profile profile_;
  TrackerOptions options_;
  std::vector<Pointer> pointers_;
  detail::Newcomers newcomers_;
  detail::Handovers handovers_;
  std::optional<detail::Footprint> before_;
  // Each has an element for each writer, then one for a stranger.
  std::vector<float> takers_;
  std::vector<float> belief_ = takers_;  ///< Who held the pen last.
  std::vector<float> next_belief_ = takers_;
  std::vector<float> likelihoods_ = takers_;
};

}  // namespace penid
