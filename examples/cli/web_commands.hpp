#pragma once

#include "command.hpp"
#include "timing_commands.hpp"
#include "web.hpp"

namespace ductus::cli {

inline void add_plot_command(CLI::App& app) {
  const auto [flags, options] = add_command(app, "plot", "Plot timing or writers as SVG", run_plot);
  web::Figure& figure = options.figure;
  flags
      .add_option("--kind", figure.kind, "What to plot (default: timing, the next three in a row)")
      ->type_name("WORD")
      ->check(CLI::IsMember(
          {"timing", "speed", "velocity", "cumulative", "animation", "writers", "confusion"}));
  flags.add_flag("--recorded", figure.recorded, "Plot the ink's own times, and predict none");
  flags.add_option("--width", figure.layout.width, "Of each panel (default: 440)")->type_name("PX");
  flags.add_option("--height", figure.layout.height, "Of each panel (default: 320)")
      ->type_name("PX");
  flags.add_option("--view", figure.view, "The part of the plane to show (default: all the ink)")
      ->type_name("X,Y,W,H");
  flags.add_option("--writer", figure.layout.writers, "Gets the next colour; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  add_model_flags(flags, options.model);
  add_prediction_flags(flags, figure.timing);
}

inline void add_web_commands(CLI::App& app) {
  add_plot_command(app);

  const auto [flags, options] =
      add_command(app, "serve", "Serve the web page and the REST routes, on loopback", run_serve);
  flags.add_option("--port", options.port, "The default is 8642; 0 takes any that is free")
      ->check(CLI::Range(0, 65535));
  flags
      .add_option("--allow-origin", options.service.origins,
                  "Let this site's pages call the routes; a Figma plug-in's is null")
      ->type_name("ORIGIN");
  flags.add_option("--profile", options.service.profile, "For requests that name no profile")
      ->type_name("FILE");
  add_model_flags(flags, options.model);
}

}  // namespace ductus::cli
