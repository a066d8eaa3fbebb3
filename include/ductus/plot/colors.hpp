#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace ductus {

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with black for their yellow.
/// Writers take them in turn.
inline constexpr std::array<std::string_view, 7> plot_colors{
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};

/// For a stroke whose writer is not known.
inline constexpr std::string_view stranger_color = "#9aa0a8";

namespace detail::plot {

inline constexpr std::string_view text_color = "#1f2933";
inline constexpr std::string_view muted_color = "#5f6b78";
inline constexpr std::string_view grid_color = "#e4e8ec";

// Each ramp changes steadily in lightness, so it also reads in grey.
inline constexpr std::array speed_ramp{0x1b1464U, 0x6a14a0U, 0xb52f8cU, 0xe5685cU, 0xf9a825U};
inline constexpr std::array share_ramp{0xf6f9fcU, 0x8cc0e0U, 0x2a7ab5U, 0x0a3260U};

/// The colour at `share`, from 0 to 1, of the way along a ramp.
inline std::string color_on(std::span<const unsigned> ramp, double share) {
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(ramp.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  std::string color = "#";
  for (const unsigned shift : {16U, 8U, 0U}) {
    const double from = ramp[below] >> shift & 255U, to = ramp[below + 1] >> shift & 255U;
    const auto level =
        static_cast<unsigned>(from + (to - from) * (place - static_cast<double>(below)));
    color += {"0123456789abcdef"[level >> 4U], "0123456789abcdef"[level & 15U]};
  }
  return color;
}

}  // namespace detail::plot
}  // namespace ductus
