#pragma once

#include "command.hpp"
#include "convert.hpp"

namespace ductus::cli {

inline void add_convert_commands(CLI::App& app) {
  add_command(app, "convert", "Write ink of any supported format as ink JSON", run_convert);
}

}  // namespace ductus::cli
