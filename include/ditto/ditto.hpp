#pragma once

// Predicts when a hand reaches each point of a gesture, with the default model. See docs/timing.md.
// The rest has headers of its own, so that a file compiles only what it uses: annotate.hpp,
// compare.hpp, repair.hpp, resample.hpp, evaluate.hpp, plot.hpp, checkpoint.hpp, weights/paper.hpp.

#include "ditto/predictor.hpp"
#include "ditto/weights/default.hpp"
