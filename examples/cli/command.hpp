#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <string>

#include "input_options.hpp"

namespace ductus::cli {

/// A command under construction: bind further `flags` to members of `options`.
template <class Options>
struct Command {
  CLI::App& flags;
  Options& options;
};

inline void add_input_options(CLI::App& flags, InputOptions& options) {
  flags.add_option("inputs", options.paths, "Files or folders, or - for standard input")
      ->type_name("PATH")
      ->required();
  flags.add_option("-o,--output", options.output, "Write to this file, not to standard output")
      ->type_name("FILE");
  flags.add_option("--threads", options.threads, "How many threads to use (default: every core)")
      ->check(CLI::Range(1U, 1024U));
}

/// Adds a command whose exit status is `run(options)`. If `Options` has an `InputOptions input`,
/// the command gets the shared flags.
template <class Options>
Command<Options> add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                             int (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App& flags = *parent.add_subcommand(name, summary);
  if constexpr (requires { options->input; }) add_input_options(flags, options->input);
  flags.callback([options, run] {
    if (const int status = run(*options); status != 0) throw CLI::RuntimeError(status);
  });
  return {flags, *options};
}

/// The parent of `evaluate timing` and `evaluate writers`.
inline CLI::App& evaluate_command(CLI::App& app) {
  const auto found = app.get_subcommands([](CLI::App* one) { return one->check_name("evaluate"); });
  if (!found.empty()) return *found.front();
  return *app.add_subcommand("evaluate", "Measure errors on your own ink")->require_subcommand(1);
}

}  // namespace ductus::cli
