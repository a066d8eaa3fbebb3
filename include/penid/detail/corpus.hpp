#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/validate.hpp"
#include "penid/labelled.hpp"

namespace penid::detail {

/// Labelled strokes with their writers and sittings numbered. It views the inks.
struct Corpus {
  struct Entry {
    LabelledStroke labelled;
    std::size_t writer;
    std::size_t sitting;
  };
  std::vector<std::string> writers;  ///< Sorted, as a profile's are.
  std::vector<Entry> entries;
};

/// A sitting is the inks that share a `fold`, if every ink has one. Otherwise it is each writer's
/// first ink, or second, and so on, counting an ink as its first stroke's writer's.
inline Result<Corpus> read_corpus(std::span<const Ink> inks) {
  const bool folded = std::all_of(inks.begin(), inks.end(), [](const Ink& ink) {
    return ink.fields.get("fold") || labelled_strokes({&ink, 1}).empty();
  });
  std::map<std::string_view, std::size_t> writers;
  std::map<std::string_view, std::size_t> sittings;  // by fold, or a count by writer
  Corpus corpus;
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (auto valid = ductus::validate(inks[i]); !valid) {
      return valid.error().in("ink " + std::to_string(i));
    }
    const std::vector<LabelledStroke> strokes = labelled_strokes(inks.subspan(i, 1));
    if (strokes.empty()) continue;
    const std::string_view fold = inks[i].fields.get("fold").value_or("");
    const std::size_t sitting = folded ? sittings.try_emplace(fold, sittings.size()).first->second
                                       : sittings[strokes[0].writer]++;
    for (const LabelledStroke& stroke : strokes) {
      writers[stroke.writer];
      corpus.entries.push_back({stroke, 0, sitting});
    }
  }
  for (auto& [name, number] : writers) {
    number = corpus.writers.size();
    corpus.writers.emplace_back(name);
  }
  for (Corpus::Entry& entry : corpus.entries) entry.writer = writers[entry.labelled.writer];
  if (writers.size() < 2) return Error{"it takes labelled strokes by two writers or more"};
  return corpus;
}

}  // namespace penid::detail
