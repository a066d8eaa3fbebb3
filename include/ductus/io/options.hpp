#pragma once

namespace ductus {

/// Settles what a file leaves in doubt.
struct ReadOptions {};

}  // namespace ductus
