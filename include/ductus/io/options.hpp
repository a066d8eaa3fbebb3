#pragma once

#include <cstdint>
#include <string>

namespace ductus {

/// The formats whose bare numbers can look like another's. All others are told by their content.
enum class Format : std::uint8_t {
  automatic,
  stroke3,    ///< sketch-rnn: rows of dx, dy and whether the pen lifts after the point.
  quickdraw,  ///< Each stroke is a list of x, a list of y and perhaps a list of times.
  svc,        ///< Rows whose button is 0 are in the air.
  svc2004,    ///< Rows whose button is 0 start a stroke.
};

enum class TimeUnit : std::uint8_t { automatic, seconds, milliseconds, microseconds, nanoseconds };

enum class DecimalMark : std::uint8_t { automatic, point, comma };

/// Settles what a file leaves in doubt. Each has the flag of the same name in the `ductus` program,
/// which error messages name. Ink JSON obeys `time_unit` and `pressure_max`, where its values are
/// plainly in other units.
struct ReadOptions {
  Format format = Format::automatic;

  /// What the columns of a table hold: by name ("x=PosA,y=PosB,t=Clock"), or every column in order,
  /// with "-" for one to leave out ("-,x,y,t").
  std::string columns{};

  TimeUnit time_unit = TimeUnit::automatic;
  double pressure_max = 0;  ///< The reading that means full pressure; 0 to tell from the file.
  DecimalMark decimal = DecimalMark::automatic;
};

}  // namespace ductus
