#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "penid/detail/trials.hpp"

namespace penid {

struct EvaluateOptions {
  EnrollOptions enroll{};
  std::size_t folds = 10;  ///< From 2 to 100.

  /// How many teams of each size to try, each on one fold; with fewer teams than that, each gets
  /// more folds. 0 skips them, and 10,000, the most, is every team of ten writers on every fold.
  std::size_t teams = 10;

  std::size_t threads = 1;  ///< The results do not depend on it.
};

/// Closed-set answers, counted.
struct Accuracy {
  std::size_t strokes = 0;
  std::size_t right = 0;
  double confidence = 0;  ///< Summed.

  /// From 0 to 1, as is the mean confidence; 0 without strokes.
  [[nodiscard]] double share() const {
    return detail::ratio(detail::real(right), detail::real(strokes));
  }
  [[nodiscard]] double mean_confidence() const {
    return detail::ratio(confidence, detail::real(strokes));
  }
};

/// The lengths, in the ink's unit, under which the paper scores short strokes apart.
inline constexpr std::array<double, 3> short_lengths{2, 5, 10};

struct Evaluation {
  std::vector<std::string> writers;  ///< Sorted.
  Accuracy unseen_pages;             ///< No strokes unless two writers have two sittings each.
  Accuracy shuffled;                 ///< The paper's cross-validation. The rest is from it too.
  std::array<Accuracy, short_lengths.size()> short_strokes;
  std::vector<Accuracy> by_team_size;               ///< Indexed by the size; tried from 2 to 10.
  std::vector<std::vector<std::size_t>> confusion;  ///< [who drew][who was named]
  double commonest_share = 0;  ///< The accuracy of always naming the busiest writer.
};

namespace detail {

inline double length_of(const StrokeView& stroke) {
  double length = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    length += std::hypot(stroke.x[i] - stroke.x[i - 1], stroke.y[i] - stroke.y[i - 1]);
  }
  return length;
}

inline void count_answers(const Trial& trial, bool shuffled, const Corpus& corpus,
                          Evaluation& result) {
  const auto size =
      static_cast<std::size_t>(std::count(trial.team.begin(), trial.team.end(), true));
  for (const Trial::Answer& answer : trial.answers) {
    const Corpus::Entry& entry = corpus.entries[answer.entry];
    const auto count_in = [&](Accuracy& accuracy) {
      ++accuracy.strokes;
      accuracy.right += answer.writer == entry.writer ? 1 : 0;
      accuracy.confidence += answer.confidence;
    };
    if (!shuffled) count_in(result.unseen_pages);
    if (shuffled && size < result.by_team_size.size()) count_in(result.by_team_size[size]);
    if (!shuffled || size < corpus.writers.size()) continue;
    count_in(result.shuffled);
    ++result.confusion[entry.writer][answer.writer];
    const double length = length_of(entry.labelled.stroke);
    for (std::size_t i = 0; i < short_lengths.size(); ++i) {
      if (length < short_lengths[i]) count_in(result.short_strokes[i]);
    }
  }
}

}  // namespace detail

/// Cross-validates a method on labelled ink. For `unseen_pages` whole sittings are held out: inks
/// that share a `fold` value if all have one, and otherwise single inks. It enrols once for each
/// fold and team. Fails on invalid ink or options, with under two writers, or as `enroll` does.
/// Thread-safe.
DUCTUS_PER_ISA inline Result<Evaluation> evaluate(std::span<const Ink> inks,
                                                  const EvaluateOptions& options = {}) {
  constexpr std::size_t largest_team = 10;
  if (options.folds < 2 || options.folds > 100) return Error{"there must be from 2 to 100 folds"};
  if (options.teams > 10'000) return Error{"at most 10000 teams of a size can be tried"};
  const auto corpus = detail::read_corpus(inks);
  if (!corpus) return corpus.error();
  const std::size_t writers = corpus->writers.size();
  if (writers > max_writers) return detail::too_many_writers();

  std::vector<std::size_t> by_sitting;
  std::vector<std::size_t> at_random;
  std::vector<double> shares(writers);
  for (const auto& entry : corpus->entries) {
    by_sitting.push_back(entry.sitting % options.folds);
    at_random.push_back(at_random.size() % options.folds);
    shares[entry.writer] += 1 / detail::real(corpus->entries.size());
  }
  ductus::detail::Random random(options.enroll.seed);
  random.shuffle(std::span(at_random));

  std::vector<detail::Trial> trials;
  for (std::size_t fold = 0; fold < options.folds; ++fold) {
    trials.push_back({detail::Team(writers, true), by_sitting, fold});
    trials.push_back({detail::Team(writers, true), at_random, fold});
  }
  for (std::size_t size = 2; options.teams > 0 && size < writers && size <= largest_team; ++size) {
    const auto teams = detail::teams_of(size, writers, options.teams, random);
    for (const detail::Team& team : teams) {
      for (std::size_t n = 0; n < std::min(options.teams / teams.size(), options.folds); ++n) {
        trials.push_back({team, at_random, trials.size() % options.folds});
      }
    }
  }
  if (auto ran = detail::run_trials(trials, *corpus, options.enroll, options.threads); !ran) {
    return ran.error();
  }

  Evaluation result;
  result.writers = corpus->writers;
  result.by_team_size.resize(std::min(writers, largest_team) + 1);
  result.confusion.assign(writers, std::vector<std::size_t>(writers));
  result.commonest_share = *std::max_element(shares.begin(), shares.end());
  for (const detail::Trial& trial : trials) {
    detail::count_answers(trial, trial.folds.data() == at_random.data(), *corpus, result);
  }
  return result;
}

}  // namespace penid
