#pragma once

// Each has the name and the meaning of a flag of the `ductus` program.

#include "query.hpp"

namespace ductus::web::parameter {

using enum Parameter::Type;

inline constexpr Parameter format{"format", choice, "What bare numbers are, if that is in doubt",
                                  "auto stroke3 quickdraw svc svc2004"};
inline constexpr Parameter columns{
    "columns", text, "A table's columns, by name (x=A,y=B,t=C) or in order (-,x,y,t)"};
inline constexpr Parameter time_unit{"time_unit", choice, "The unit of the file's times",
                                     "auto s ms us ns"};
inline constexpr Parameter pressure_max{"pressure_max", number, "The reading at full pressure"};
inline constexpr Parameter decimal{"decimal", choice, "The decimal mark of a table",
                                   "auto point comma"};

inline constexpr Parameter points{"points", choice, "What the spacing of the points means",
                                  "auto sampled clocked shape"};
inline constexpr Parameter rate{"rate", number, "The device's points a second"};
inline constexpr Parameter pace{"pace", choice, "How much of a hurry the hand is in",
                                "slow medium fast"};
inline constexpr Parameter duration{"duration", number, "A known total to fit to, in ms"};
inline constexpr Parameter seed{"seed", integer, "Varies the result, repeatably"};
inline constexpr Parameter speed{"speed", boolean, "Add predicted_speed to each stroke"};
inline constexpr Parameter smooth{"smooth", boolean, "The same, with Savitzky-Golay smoothing"};
inline constexpr Parameter check{"check", boolean, "Change nothing; also report the implausible"};

inline constexpr Parameter kind{"kind", choice, "What to plot",
                                "timing speed velocity cumulative animation writers confusion"};
inline constexpr Parameter recorded{"recorded", boolean, "Plot the ink's own times; predict none"};
inline constexpr Parameter width{"width", number, "Of each panel, in pixels"};
inline constexpr Parameter height{"height", number, "Of each panel, in pixels"};
inline constexpr Parameter view{"view", text, "x,y,width,height: the part of the plane to show"};
inline constexpr Parameter writer{"writer", texts, "The writers who get the first colours"};

inline constexpr Parameter method{"method", choice, "How writers are told apart", "learned paper"};
inline constexpr Parameter profile{"profile", text, "A profile's name, from /v1/enroll"};
inline constexpr Parameter closed_set{"closed_set", boolean, "Name a writer even for a stranger"};
inline constexpr Parameter writers{"writers", integer, "How many drew the page, if that is known"};
inline constexpr Parameter context{"context", boolean, "Let neighbours settle doubtful strokes"};

}  // namespace ductus::web::parameter
