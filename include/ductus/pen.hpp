#pragma once

// Turns each platform's pen events into the channels of a `Stroke`. See docs/formats.md.

#include "ductus/pen/adaptors.hpp"
#include "ductus/pen/sample.hpp"
#include "ductus/pen/tilt.hpp"
