#include "ditto/checkpoint.hpp"
#include "ditto/weights/default.hpp"
#include "ditto/weights/paper.hpp"
#include "timing.hpp"

namespace ductus::cli {

Result<ditto::Model> ModelChoice::load() const {
  if (name == "default") return ditto::Model::builtin();
  if (name == "paper") return ditto::Model::paper();
  return ditto::load_model(name);
}

}  // namespace ductus::cli
