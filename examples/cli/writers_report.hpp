#pragma once

// The tables of `ductus evaluate writers`.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "penid/evaluate.hpp"
#include "penid/feature_tests.hpp"
#include "table.hpp"

namespace ductus::cli {

struct MethodResult {
  std::string method;
  penid::Evaluation evaluation;
};

namespace writers_tables {

/// A first column of names, and the rest of numbers.
inline Table with_header(const std::vector<std::string>& header) {
  return {header, "l" + std::string(header.size() - 1, 'r')};
}

inline std::string percent(double share) { return fixed(100 * share, 1) + "%"; }

inline std::string accuracy(std::span<const MethodResult> results) {
  using penid::Evaluation;
  std::vector<std::string> header{"tested on", "strokes"};
  for (const MethodResult& result : results)
    header.insert(header.end(), {result.method, "confidence"});
  Table table = with_header(header);
  const auto add = [&](const std::string& name, auto pick) {
    std::vector<std::string> row{name, std::to_string(pick(results[0].evaluation).strokes)};
    for (const MethodResult& result : results) {
      const penid::Accuracy found = pick(result.evaluation);
      row.push_back(found.strokes > 0 ? percent(found.share()) : "-");
      row.push_back(found.strokes > 0 ? percent(found.mean_confidence()) : "-");
    }
    table.add(row);
  };
  const Evaluation& first = results[0].evaluation;
  add("unseen pages", [](const Evaluation& e) { return e.unseen_pages; });
  add("shuffled folds", [](const Evaluation& e) { return e.shuffled; });
  for (std::size_t i = 0; i < penid::short_lengths.size(); ++i) {
    add("  shorter than " + to_text(penid::short_lengths[i]),
        [i](const Evaluation& e) { return e.short_strokes[i]; });
  }
  for (std::size_t size = 0; size < first.by_team_size.size(); ++size) {
    if (first.by_team_size[size].strokes == 0) continue;
    add("  teams of " + std::to_string(size),
        [size](const Evaluation& e) { return e.by_team_size[size]; });
  }
  const char* caution =
      first.unseen_pages.strokes > 0
          ? "Expect the first row in use: shuffled folds flatter.\n"
          : "Shuffled folds flatter. Give each writer two inks to test unseen pages.\n";
  return "Accuracy among " + std::to_string(first.writers.size()) + " writers\n" + table.text() +
         "Always naming the busiest writer gives " + percent(first.commonest_share) + ". " +
         caution;
}

inline std::string confusion(const MethodResult& result) {
  std::vector<std::string> header = result.evaluation.writers;
  header.insert(header.begin(), "drawn by");
  Table table = with_header(header);
  for (std::size_t writer = 0; writer < result.evaluation.writers.size(); ++writer) {
    std::vector<std::string> row{result.evaluation.writers[writer]};
    for (const std::size_t count : result.evaluation.confusion[writer])
      row.push_back(std::to_string(count));
    table.add(row);
  }
  return "Who was named (" + result.method + " method, shuffled folds)\n" + table.text();
}

inline std::string t_tests(std::span<const penid::FeatureTest> tests) {
  std::vector<std::string> header{"writers"};
  header.insert(header.end(), penid::tested_features.begin(), penid::tested_features.end());
  Table table = with_header(header);
  for (const penid::FeatureTest& test : tests) {
    std::vector<std::string> row{test.writer + " to " + test.other.value_or("the rest")};
    for (const auto& p : test.p_values)
      row.push_back(p ? fixed(*p, 4) + (*p <= 0.05 ? "*" : " ") : "- ");
    table.add(row);
  }
  return "Welch's t-tests on each sitting's means (p-values; * is 0.05 or less)\n" + table.text();
}

}  // namespace writers_tables

/// There is at least one result; the confusion matrix is the first one's.
inline std::string writers_report(std::span<const MethodResult> results,
                                  std::span<const penid::FeatureTest> tests) {
  return writers_tables::accuracy(results) + "\n" + writers_tables::confusion(results[0]) + "\n" +
         writers_tables::t_tests(tests);
}

}  // namespace ductus::cli
