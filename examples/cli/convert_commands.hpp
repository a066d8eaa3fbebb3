#pragma once

#include "command.hpp"
#include "convert.hpp"

namespace ductus::cli {

inline void add_convert_commands(CLI::App& app) {
  const auto [flags, options] = add_command(
      app, "convert", "Write ink of any supported format as ink JSON or CSV", run_convert);
  add_choice(flags, "--to", options.as_csv, {{"json", false}, {"csv", true}},
             "The format to write (default: json, or csv for -o FILE.csv)");
}

}  // namespace ductus::cli
