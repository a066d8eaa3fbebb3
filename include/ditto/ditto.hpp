#pragma once

// Predicts when a hand reaches each point of a gesture. See docs/timing.md.
// Not included here: checkpoint.hpp (load a model from a file), weights/paper.hpp, evaluate.hpp.

#include "ditto/compare.hpp"
#include "ditto/predictor.hpp"
#include "ditto/repair.hpp"
#include "ditto/resample.hpp"
#include "ditto/weights/default.hpp"
