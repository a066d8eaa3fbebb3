#pragma once

// The timed code is C++ throughout, so that no peer pays for a Python call. compare.py loads these
// modules with ctypes, and owns every array.

#include <functional>

#define PEERS_API extern "C" [[gnu::visibility("default")]]

/// One repetition of the work being timed.
using Job = std::function<void()>;
