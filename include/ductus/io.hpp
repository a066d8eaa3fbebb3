#pragma once

// Reads ink from every supported format, and writes ink JSON and CSV. See docs/formats.md.

#include "ductus/io/ink_json.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/io/options.hpp"
#include "ductus/io/read.hpp"
#include "ductus/io/text/write_csv.hpp"
#include "ductus/io/units/pressure.hpp"
