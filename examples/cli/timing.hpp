#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "ditto/model.hpp"
#include "ditto/options.hpp"
#include "ductus/result.hpp"
#include "input_options.hpp"

namespace ductus::cli {

struct ModelChoice {
  std::string name = "default";  ///< "default", "paper" or a checkpoint's path.
  ditto::Precision precision = ditto::Precision::int8;

  [[nodiscard]] Result<ditto::Model> load() const;
};

struct TimeOptions {
  InputOptions input;
  ModelChoice model;
  ditto::Options timing;
  bool speed = false;
  bool table = false;
  std::optional<double> resample_hz;
};

struct RepairOptions {
  InputOptions input;
  ModelChoice model;
  bool check = false;
};

struct CompareOptions {
  InputOptions input;
  ModelChoice model;
  ditto::Pace pace = ditto::Pace::medium;
};

struct EvaluateTimingOptions {
  InputOptions input;
  ModelChoice model;
  ditto::Options timing;
  std::string split;  ///< If not empty, only inks with this `split` count.
  std::size_t max_points = SIZE_MAX;
};

int run_time(const TimeOptions& options);
int run_repair(const RepairOptions& options);
int run_compare(const CompareOptions& options);
int run_evaluate_timing(const EvaluateTimingOptions& options);

}  // namespace ductus::cli
