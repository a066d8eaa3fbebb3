#pragma once

// What `ductus plot` and the plot route both do: choose the library's call for a kind of plot.

#include <span>
#include <string>
#include <string_view>

#include "ditto/options.hpp"
#include "ductus/ink.hpp"
#include "ductus/plot/options.hpp"
#include "ductus/result.hpp"

namespace ditto {
class Predictor;
}

namespace ductus::web {

struct Figure {
  std::string kind = "timing";  ///< A `ditto::Plot` by name, "writers" or "confusion".
  bool recorded = false;        ///< Plot the ink's own times, and predict none.
  ditto::Options timing{};
  PlotOptions layout{};
  std::string view{};  ///< "x,y,width,height", or empty.
};

/// Ink that is already predicted keeps its times, unless `figure.timing` asks for others.
Result<std::string> draw(const Figure& figure, std::span<Ink> inks, ditto::Predictor& predictor);

}  // namespace ductus::web
