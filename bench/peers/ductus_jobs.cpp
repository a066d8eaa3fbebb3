#include <algorithm>
#include <cstdio>
#include <ctime>
#include <ditto/checkpoint.hpp>
#include <ditto/kernels/lstm.hpp>

#include "job.hpp"

namespace {

ditto::Precision precision_of(bool f32) {
  return f32 ? ditto::Precision::f32 : ditto::Precision::int8;
}

}  // namespace

PEERS_API const char* instruction_set() { return ductus::isa_name(ductus::chosen_isa()).data(); }

/// The sequences lie one after another in `x` and in `y`. Null if the checkpoint does not load.
PEERS_API Job* network_job(const char* checkpoint, bool f32, const char* cap, const float* x,
                           float* y, const int* lengths, int count) {
  const auto model = ditto::load_model(checkpoint);
  if (!model) {
    std::fprintf(stderr, "%s\n", model.error().message.c_str());
    return nullptr;
  }
  std::vector<ditto::Sequence> sequences;
  for (const int length : std::span(lengths, static_cast<std::size_t>(count))) {
    const auto steps = static_cast<std::size_t>(length);
    sequences.push_back({x, y, steps});
    x += steps * model->architecture().inputs;
    y += steps * model->architecture().outputs;
  }
  const auto runner = std::make_shared<ditto::Runner>(
      *model, precision_of(f32), ductus::parse_isa(cap).value_or(ductus::Isa::best));
  return new Job([=] { runner->run(sequences); });
}

/// `x` and `y` are (groups, steps, sequences in a group, width); the width is a multiple of 16.
PEERS_API Job* layer_job(const float* input, const float* recurrent, const float* bias, bool f32,
                         const float* x, float* y, const int* shape) {
  namespace kernels = ditto::kernels;
  const auto size = [&](int axis) { return static_cast<std::size_t>(shape[axis]); };
  const std::size_t groups = size(0);
  const std::size_t width = size(3);
  kernels::Batch batch;
  while (batch.size() < size(2)) batch.add(size(1));

  struct Layer {
    kernels::Lstm lstm;
    kernels::Operand operand{};
    kernels::LstmState state{};
  };
  const kernels::LstmWeights weights{{{input, 4 * width, width}, bias},
                                     {{recurrent, 4 * width, width}}};
  const auto layer = std::make_shared<Layer>(Layer{{weights, precision_of(f32)}});
  return new Job([=] {
    const std::size_t floats = batch.rows() * width;
    for (std::size_t at = 0; at < groups * floats; at += floats) {
      layer->operand.assign(x + at, batch.rows(), width, width, precision_of(f32));
      std::fill_n(y + at, floats, 0.0F);
      layer->lstm.run(batch, layer->operand, layer->state, y + at);
    }
  });
}

/// Processor time, which other programs on the machine disturb less than they do the clock.
PEERS_API double seconds_for(const Job* job) {
  timespec start{};
  timespec end{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
  (*job)();
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) +
         static_cast<double>(end.tv_nsec - start.tv_nsec) * 1e-9;
}

PEERS_API void release(const Job* job) { delete job; }
