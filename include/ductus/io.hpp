#pragma once

// Reads ink from every supported format, and writes ink JSON. See docs/formats.md.

#include "ductus/io/json/write.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/io/options.hpp"
#include "ductus/io/read.hpp"
