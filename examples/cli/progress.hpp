#pragma once

#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

namespace ductus::cli {

/// One line on standard error, if that is a terminal and the job is long enough to need it.
class Progress {
 public:
  void update(std::size_t inks, std::optional<double> fraction) {
    const Clock::time_point now = Clock::now();
    if (!on_terminal_ || now - drawn_at_ < std::chrono::milliseconds(200)) return;
    drawn_at_ = now;
    std::string bar;
    if (fraction) {
      constexpr std::size_t width = 30;
      const auto filled = static_cast<std::size_t>(*fraction * width);
      bar = "[" + std::string(filled, '#') + std::string(width - filled, ' ') + "] " +
            std::to_string(static_cast<int>(*fraction * 100)) + "%  ";
    }
    const double seconds = std::chrono::duration<double>(now - start_).count();
    std::fprintf(stderr, "\r%s%zu inks, %.0f a second\x1b[K", bar.c_str(), inks,
                 static_cast<double>(inks) / seconds);
    visible_ = true;
  }

  /// Call it before anything else is printed to the terminal.
  void clear() {
    if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_ = ::isatty(STDERR_FILENO) != 0;
  bool visible_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_at_ = start_;
};

}  // namespace ductus::cli
