#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "support/scratch.hpp"

namespace ductus::testing {

struct Run {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a shell command in `folder`, with the built `ductus` on the path and `input` on standard
/// input: `run_shell(folder, "ductus convert a.svg | ductus time -")`.
inline Run run_shell(const Scratch& folder, const std::string& command,
                     std::string_view input = "") {
  const Scratch streams;
  streams.write("in", input);
  const auto stream = [&](const char* name) { return "'" + streams.path(name).string() + "'"; };
  const std::string line = "cd '" + folder.path().string() +
                           "' && PATH='" DUCTUS_PROGRAM_FOLDER "':$PATH && (" + command + "\n) <" +
                           stream("in") + " >" + stream("out") + " 2>" + stream("err");
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

/// Runs `ductus ARGUMENTS` in an empty folder: `run_ductus("time -", ink_json)`.
inline Run run_ductus(const std::string& arguments, std::string_view input = "") {
  return run_shell(Scratch(), "ductus " + arguments, input);
}

}  // namespace ductus::testing
