// The `ductus` program. CLI11 is slow to compile, so only this file includes it: each area declares
// its flags in a header, and does its work in a source file that sees plain option structs.

#include <CLI/CLI.hpp>
#include <ios>

#include "convert_commands.hpp"
#include "timing_commands.hpp"
#include "web_commands.hpp"
#include "writers_commands.hpp"

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);

  CLI::App app("Timing and writer identification for digital ink.", "ductus");
  app.set_version_flag("--version", "ductus " DUCTUS_VERSION);
  app.require_subcommand(0, 1);

  ductus::cli::add_timing_commands(app);
  ductus::cli::add_convert_commands(app);
  ductus::cli::add_web_commands(app);
  ductus::cli::add_writers_commands(app);

  CLI11_PARSE(app, argc, argv);
  if (app.get_subcommands().empty()) return app.exit(CLI::CallForHelp());
  return 0;
}
