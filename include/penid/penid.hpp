#pragma once

// Tells who drew a stroke. See docs/writers.md.

#include "penid/annotate.hpp"
#include "penid/cluster.hpp"
#include "penid/context.hpp"
#include "penid/evaluate.hpp"
#include "penid/feature_tests.hpp"
#include "penid/features.hpp"
#include "penid/knn.hpp"
#include "penid/outliers.hpp"
#include "penid/profile.hpp"
#include "penid/profile_file.hpp"
#include "penid/tracker.hpp"
