#pragma once

#include "timing.hpp"
#include "web/figure.hpp"
#include "web/service.hpp"

namespace ductus::cli {

struct FigureOptions {
  InputOptions input;
  ModelChoice model;
  web::Figure figure;
};

struct ServeOptions {
  int port = 8642;
  ModelChoice model;
  web::ServiceOptions service;
};

int run_plot(const FigureOptions& options);
int run_serve(const ServeOptions& options);

}  // namespace ductus::cli
