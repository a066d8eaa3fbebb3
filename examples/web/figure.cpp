#include "figure.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "ditto/plot.hpp"
#include "penid/plot.hpp"

namespace ductus::web {
namespace {

std::optional<Box> parse_view(std::string_view text) {
  Box view;
  for (double* value : {&view.x, &view.y, &view.width, &view.height}) {
    const auto number = detail::to_number(detail::trimmed(detail::take_until(text, ',')));
    if (!number) return std::nullopt;
    *value = *number;
  }
  return text.empty() ? std::optional(view) : std::nullopt;
}

bool asks_for_timing(const ditto::Options& options) {
  return options.points != PointKind::automatic || options.pace != ditto::Pace::unknown ||
         options.rate_hz || options.duration_ms || options.seed;
}

}  // namespace

Result<std::string> draw(const Figure& figure, std::span<Ink> inks, ditto::Predictor& predictor) {
  PlotOptions layout = figure.layout;
  if (!figure.view.empty() && !(layout.view = parse_view(figure.view))) {
    return Error{"the view must be four numbers: x,y,width,height"};
  }
  if (figure.kind == "confusion") return penid::plot_confusion(inks);
  if (figure.kind == "writers") return penid::plot_writers(inks, layout);

  constexpr std::array<std::string_view, 5> kinds{"timing", "speed", "velocity", "cumulative",
                                                  "animation"};
  const auto* const kind = std::ranges::find(kinds, figure.kind);
  if (kind == kinds.end()) return Error{"there is no plot of " + detail::excerpt(figure.kind)};
  const bool asks = asks_for_timing(figure.timing);
  if (figure.recorded && asks) return Error{"recorded times take no options for a prediction"};
  if (const auto valid = detail::plot::check(inks, layout); !valid) return valid.error();
  for (std::size_t i = 0; i < inks.size() && !figure.recorded; ++i) {
    if (!asks && ditto::is_predicted(inks[i])) continue;
    const auto timed = ditto::time_for_plot(predictor, inks[i], figure.timing);
    if (!timed) return detail::plot::about_ink(timed.error(), i, inks.size());
  }
  return ditto::plot(inks, static_cast<ditto::Plot>(kind - kinds.begin()), layout);
}

}  // namespace ductus::web
