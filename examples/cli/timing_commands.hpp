#pragma once

#include "command.hpp"
#include "timing.hpp"

namespace ductus::cli {

inline void add_model_flags(CLI::App& flags, ModelChoice& model) {
  flags.add_option("--model", model.name, "default, paper, or a checkpoint file")
      ->type_name("NAME");
  add_choice(flags, "--precision", model.precision,
             {{"int8", ditto::Precision::int8}, {"f32", ditto::Precision::f32}},
             "Arithmetic (default: int8)");
}

inline void add_pace_flag(CLI::App& flags, ditto::Pace& pace) {
  using enum ditto::Pace;
  add_choice(flags, "--pace", pace, {{"slow", slow}, {"medium", medium}, {"fast", fast}},
             "How much of a hurry the hand is in");
}

inline void add_hint_flags(CLI::App& flags, ditto::Options& timing) {
  using enum PointKind;
  add_choice(flags, "--points", timing.points,
             {{"auto", automatic}, {"sampled", sampled}, {"clocked", clocked}, {"shape", shape}},
             "What the points are (default: auto)");
  flags.add_option("--rate", timing.rate_hz, "The device's points a second")->type_name("HZ");
  add_pace_flag(flags, timing.pace);
}

inline void add_prediction_flags(CLI::App& flags, ditto::Options& timing) {
  add_hint_flags(flags, timing);
  flags.add_option("--duration", timing.duration_ms, "Fit to a known total")->type_name("MS");
  flags.add_option("--seed", timing.seed, "Vary the timing as a person would")->type_name("N");
}

inline void add_timing_commands(CLI::App& app) {
  auto time = add_command(app, "time", "Predict when the hand reaches each point", run_time);
  add_model_flags(time.flags, time.options.model);
  add_prediction_flags(time.flags, time.options.timing);
  time.flags.add_flag("--speed", time.options.speed, "Add the velocity profile to each stroke");
  time.flags.add_flag("--smooth", time.options.timing.smooth_speed,
                      "The same, with Savitzky-Golay smoothing");
  time.flags.add_option("--resample", time.options.resample_hz, "Give new points at this rate")
      ->type_name("HZ");
  time.flags.add_flag("--table", time.options.table, "Print a summary for people, not ink JSON");

  auto repair = add_command(app, "repair", "Mend missing or impossible times", run_repair);
  add_model_flags(repair.flags, repair.options.model);
  repair.flags.add_flag("--check", repair.options.check, "Only report, also what is implausible");

  auto compare = add_command(app, "compare", "Rank gesture designs by their time", run_compare);
  add_model_flags(compare.flags, compare.options.model);
  add_pace_flag(compare.flags, compare.options.pace);

  auto evaluate = add_command(evaluate_command(app), "timing",
                              "Errors of predicted times on timed ink", run_evaluate_timing);
  add_model_flags(evaluate.flags, evaluate.options.model);
  add_hint_flags(evaluate.flags, evaluate.options.timing);
  evaluate.flags.add_option("--split", evaluate.options.split, "Only inks with this \"split\"")
      ->type_name("NAME");
  evaluate.flags.add_option("--max-points", evaluate.options.max_points, "Leave out longer inks")
      ->type_name("N");
}

}  // namespace ductus::cli
