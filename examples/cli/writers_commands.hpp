#pragma once

#include "command.hpp"
#include "writers.hpp"

namespace ductus::cli {

inline void add_profile_commands(CLI::App& app) {
  CLI::App& parent = *app.add_subcommand("profile", "Show or edit a profile of writers");
  parent.require_subcommand(1);
  const auto add = [&](const char* name, const char* summary, int (*run)(const ProfileOptions&)) {
    const auto command = add_command(parent, name, summary, run);
    command.flags.add_option("profile", command.options.profile, "The profile")
        ->type_name("FILE")
        ->required();
    return command;
  };
  add("show", "List the writers, and the channels in use", run_profile_show);
  for (const auto& [flags, options] :
       {add("add", "Enrol more strokes, of old writers or new", run_profile_add),
        add("correct", "Give enrolled strokes the writers that they have in this ink",
            run_profile_correct)}) {
    add_input_options(flags, options.ink);
    flags.get_option("--output")->description("Write a new profile, and leave this one as it is");
  }
  const auto rename = add("rename", "Change a writer's name", run_profile_rename);
  const auto merge = add("merge", "Give one writer's strokes to another", run_profile_merge);
  const auto forget =
      add("forget", "Remove a writer, and all that was learned from them", run_profile_forget);
  for (const auto& [flags, options] : {rename, merge, forget}) {
    flags.add_option("writer", options.writer, "An enrolled writer")->required();
  }
  rename.flags.add_option("name", rename.options.other_writer, "Their new name")->required();
  merge.flags.add_option("into", merge.options.other_writer, "The writer who stays")->required();
}

inline void add_writers_commands(CLI::App& app) {
  const CLI::IsMember methods({"learned", "paper"});
  const auto enroll =
      add_command(app, "enroll", "Learn a profile from strokes that name their writer", run_enroll);
  enroll.flags.get_option("--output")->description("The profile to write")->required();
  enroll.flags.add_option("--method", enroll.options.method, "The default is learned")
      ->check(methods);
  enroll.flags.add_option("--seed", enroll.options.seed, "For the learned metric (default: 0)");
  enroll.flags.add_flag("--force", enroll.options.force, "Replace the profile if it exists");

  const auto identify = add_command(app, "identify", "Tell who drew each stroke", run_identify);
  identify.flags.add_option("--profile", identify.options.profile, "From `ductus enroll`")
      ->type_name("FILE")
      ->required();
  identify.flags.add_flag("--closed-set", identify.options.closed_set,
                          "Name an enrolled writer even for a stranger's stroke");
  identify.flags.add_flag("--context", identify.options.context,
                          "Let neighbouring strokes settle doubtful ones");

  add_profile_commands(app);

  const auto cluster = add_command(
      app, "cluster", "Tell how many people drew each page, and who drew what", run_cluster);
  cluster.flags.add_option("--writers", cluster.options.writers, "How many drew, if you know")
      ->check(CLI::Range(1, 64));

  const auto outliers =
      add_command(app, "outliers", "Rank strokes by how unlike their page they are", run_outliers);
  outliers.flags
      .add_option("--false-alarm-rate", outliers.options.false_alarm_rate,
                  "The chance that a page by one hand has any unusual stroke (default: 0.05)")
      ->check(CLI::Range(1e-9, 0.999));

  const auto evaluate =
      add_command(evaluate_command(app), "writers", "Accuracy of identification on labelled ink",
                  run_evaluate_writers);
  evaluate.flags.add_option("--method", evaluate.options.method, "Only this one (default: both)")
      ->check(methods);
  evaluate.flags.add_option("--folds", evaluate.options.folds, "Of cross-validation (default: 10)")
      ->check(CLI::Range(2, 100));
  evaluate.flags
      .add_option("--teams", evaluate.options.teams, "Trials of each team size (default: 10)")
      ->check(CLI::Range(0, 10'000));
  evaluate.flags.add_option("--seed", evaluate.options.seed, "For the shuffle (default: 0)");
}

}  // namespace ductus::cli
