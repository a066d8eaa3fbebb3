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
  const auto enroll =
      add_command(app, "enroll", "Learn a profile from strokes that name their writer", run_enroll);
  enroll.flags.get_option("--output")->description("The profile to write")->required();
  enroll.flags.add_option("--method", enroll.options.method, "The default is learned")
      ->check(CLI::IsMember({"learned", "paper"}));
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
}

}  // namespace ductus::cli
