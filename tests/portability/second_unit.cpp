// Compiled with newer -march flags than answers.cpp, and linked into the same program.
#include "ditto/ditto.hpp"

double duration_in_second_unit(const ductus::Ink& ink) {
  ditto::Predictor predictor(ditto::Model::builtin());
  return ductus::chosen_isa() == ductus::Isa::avx2 ? predictor.predict(ink)->duration_ms : 0;
}
