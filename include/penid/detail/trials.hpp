#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <numeric>
#include <set>
#include <span>
#include <thread>
#include <vector>

#include "penid/detail/corpus.hpp"
#include "penid/profile.hpp"

namespace penid::detail {

using Team = std::vector<bool>;  ///< Whether each of a corpus's writers is in it.

/// Every team of `size` if there are no more than `most`, or else that many at random.
inline std::vector<Team> teams_of(std::size_t size, std::size_t writers, std::size_t most,
                                  Random& random) {
  Team team(writers);
  std::fill_n(team.begin(), size, true);
  std::vector<Team> all;
  do {
    all.push_back(team);
  } while (all.size() <= most && std::prev_permutation(team.begin(), team.end()));
  if (all.size() <= most) return all;
  std::vector<std::size_t> order(writers);
  std::iota(order.begin(), order.end(), 0U);
  std::set<Team> drawn;
  while (drawn.size() < most) {
    random.shuffle(std::span(order));
    for (std::size_t i = 0; i < writers; ++i) team[order[i]] = i < size;
    drawn.insert(team);
  }
  return {drawn.begin(), drawn.end()};
}

/// Enrols a team's strokes outside one fold, and identifies those inside it.
struct Trial {
  struct Answer {
    std::size_t entry;
    std::size_t writer;
    double confidence;
  };

  Team team;
  std::span<const std::size_t> folds;  ///< Of each entry.
  std::size_t fold;
  std::vector<Answer> answers{};
  Result<> status{};

  /// Leaves out a stroke whose writer has none enrolled, or that the method cannot judge.
  DUCTUS_PER_ISA void run(const Corpus& corpus, const EnrollOptions& options) {
    std::vector<LabelledStroke> enrolled;
    std::vector<std::size_t> tested;
    std::set<std::size_t> known;
    for (std::size_t i = 0; i < folds.size(); ++i) {
      const Corpus::Entry& entry = corpus.entries[i];
      if (team[entry.writer] && folds[i] == fold) tested.push_back(i);
      if (!team[entry.writer] || folds[i] == fold) continue;
      enrolled.push_back(entry.labelled);
      known.insert(entry.writer);
    }
    if (tested.empty() || known.size() < 2) return;
    const auto profile = enroll(enrolled, options);
    if (!profile) {
      status = profile.error();
      return;
    }
    const std::vector<std::size_t> writers(known.begin(), known.end());
    for (const std::size_t i : tested) {
      if (!known.contains(corpus.entries[i].writer)) continue;
      if (const auto who = profile->identify(corpus.entries[i].labelled.stroke)) {
        answers.push_back({i, writers[who->likeliest], who->confidence});
      }
    }
  }
};

DUCTUS_PER_ISA inline Result<> run_trials(std::span<Trial> trials, const Corpus& corpus,
                                          const EnrollOptions& options, std::size_t threads) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < trials.size(); i = next++) trials[i].run(corpus, options);
  };
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < std::min(threads, trials.size())) helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
  for (const Trial& trial : trials) {
    if (!trial.status) return trial.status;
  }
  return {};
}

}  // namespace penid::detail
