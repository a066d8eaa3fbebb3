#include "web.hpp"

#include <cstddef>
#include <iostream>
#include <memory>

#include "pipeline.hpp"
#include "web/predictors.hpp"
#include "web/server.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ductus::cli {

int run_plot(const FigureOptions& options) {
  const auto model = options.model.load();
  if (!model) return report(model.error());
  LoadedInks loaded = load_inks(options.input);
  if (loaded.status != 0) return loaded.status;
  for (std::size_t i = 0; loaded.inks.size() > 1 && i < loaded.inks.size(); ++i) {
    // A title of last resort. Plots get passed around, so it leaves the folders out.
    const std::string& source = loaded.sources[i];
    Fields& fields = loaded.inks[i].fields;
    if (!fields.get("id")) fields.set_text("id", source.substr(source.rfind('/') + 1));
  }
  ditto::Predictor predictor(*model, options.model.precision);
  const auto svg = web::draw(options.figure, loaded.inks, predictor);
  return svg ? write_output(options.input, *svg) : report(svg.error());
}

int run_serve(const ServeOptions& options) {
#ifdef __GLIBC__
  // Left to adapt these, each arena would keep the memory of the largest request that it has met.
  ::mallopt(M_MMAP_THRESHOLD, 1 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
  const auto model = options.model.load();
  if (!model) return report(model.error());
  auto service = web::Service::create(
      std::make_shared<web::Predictors>(*model, options.model.precision), options.service);
  if (!service) return report(service.error());
  const auto server = web::load_server(*service);
  if (!server) return report(server.error());
  const auto port = (*server)->take_port(options.port);
  if (!port) return report({port.error().message + "; choose another with --port"});
  std::cout << "http://127.0.0.1:" << *port << "/" << std::endl;
  std::cerr << "ductus: open that address in a browser; Ctrl-C stops the server\n";
  (*server)->run();
  return report({"the server can accept no more connections"});
}

}  // namespace ductus::cli
