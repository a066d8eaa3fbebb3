#pragma once

#include <CLI/CLI.hpp>
#include <map>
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

/// Adds a flag that takes one of a few words.
template <class Value>
CLI::Option* add_choice(CLI::App& flags, const std::string& name, Value& value,
                        const std::map<std::string, Value>& choices, const std::string& help) {
  const auto choose = [&value, choices](const std::string& word) { value = choices.at(word); };
  return flags.add_option_function<std::string>(name, choose, help)
      ->check(CLI::IsMember(choices))
      ->type_name("WORD");
}

inline void add_reading_options(CLI::App& flags, ReadOptions& options) {
  const std::string group = "When a file leaves doubt";
  add_choice(flags, "--format", options.format,
             {{"stroke3", Format::stroke3},
              {"quickdraw", Format::quickdraw},
              {"svc", Format::svc},
              {"svc2004", Format::svc2004}},
             "What bare numbers are")
      ->group(group);
  flags
      .add_option("--columns", options.columns,
                  "A table's columns, by name (x=A,y=B,t=C) or in order (-,x,y,t)")
      ->type_name("LIST")
      ->group(group);
  add_choice(flags, "--time-unit", options.time_unit,
             {{"s", TimeUnit::seconds},
              {"ms", TimeUnit::milliseconds},
              {"us", TimeUnit::microseconds},
              {"ns", TimeUnit::nanoseconds}},
             "The unit of the file's times")
      ->group(group);
  flags.add_option("--pressure-max", options.pressure_max, "The reading at full pressure")
      ->check(CLI::PositiveNumber)
      ->group(group);
  add_choice(flags, "--decimal", options.decimal,
             {{"point", DecimalMark::point}, {"comma", DecimalMark::comma}},
             "The decimal mark of a table")
      ->group(group);
}

inline void add_input_options(CLI::App& flags, InputOptions& options) {
  flags.add_option("inputs", options.paths, "Files or folders, or - for standard input")
      ->type_name("PATH")
      ->required();
  flags.add_option("-o,--output", options.output, "Write to this file, not to standard output")
      ->type_name("FILE");
  flags.add_option("--threads", options.threads, "How many threads to use (default: every core)")
      ->check(CLI::Range(1U, 1024U));
  add_reading_options(flags, options.reading);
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
    if constexpr (requires {
                    options->input;
                    options->model;
                  }) {
      options->input.model = options->model.name;
    }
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
