#include <onnxruntime_cxx_api.h>

#include <array>
#include <cstdio>
#include <memory>
#include <span>
#include <vector>

#include "job.hpp"

/// The arrays of one call. All but `lengths` are (steps, batch, something).
struct Call {
  float* x;
  float* live;
  int* lengths;
  float* y;
  std::int64_t steps, batch, inputs, outputs;
};

namespace {

Ort::Env& environment() {
  static auto* const env = new Ort::Env(ORT_LOGGING_LEVEL_ERROR);  // It must outlive every job.
  return *env;
}

Ort::SessionOptions fastest_options(bool prepack, std::span<const Call> calls) {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1).SetInterOpNumThreads(1);
  options.SetGraphOptimizationLevel(ORT_ENABLE_ALL);
  options.AddConfigEntry("session.set_denormal_as_zero", "1");
  options.AddConfigEntry("session.disable_prepacking", prepack ? "0" : "1");
  if (calls.size() == 1) {  // Known shapes let it fold constants and plan its memory.
    const auto fix = [&](const char* name, std::int64_t size) {
      Ort::ThrowOnError(Ort::GetApi().AddFreeDimensionOverrideByName(options, name, size));
    };
    fix("steps", calls[0].steps);
    fix("batch", calls[0].batch);
    fix("channels", calls[0].inputs);
  }
  return options;
}

/// Binds the caller's arrays, so that a run neither copies nor allocates them.
Ort::IoBinding bind(Ort::Session& session, const Call& call) {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  const auto tensor = [&](float* data, std::int64_t channels) {
    const std::array shape{call.steps, call.batch, channels};
    const auto size = static_cast<std::size_t>(call.steps * call.batch * channels);
    return Ort::Value::CreateTensor(cpu, data, size, shape.data(), shape.size());
  };
  Ort::IoBinding binding(session);
  binding.BindInput("x", tensor(call.x, call.inputs));
  binding.BindInput("live", tensor(call.live, 1));
  binding.BindInput(
      "lengths", Ort::Value::CreateTensor(cpu, call.lengths, static_cast<std::size_t>(call.batch),
                                          &call.batch, 1));
  binding.BindOutput("y", tensor(call.y, call.outputs));
  return binding;
}

}  // namespace

PEERS_API const char* onnx_version() { return OrtGetApiBase()->GetVersionString(); }

/// Null if ONNX Runtime refuses the graph.
PEERS_API Job* onnx_job(const void* graph, int size, bool prepack, const Call* first, int count) {
  const std::span calls(first, static_cast<std::size_t>(count));
  struct Work {
    Ort::Session session;
    Ort::RunOptions options{};
    std::vector<Ort::IoBinding> bindings{};
  };
  try {
    const auto work = std::make_shared<Work>(Work{
        {environment(), graph, static_cast<std::size_t>(size), fastest_options(prepack, calls)}});
    for (const Call& call : calls) work->bindings.push_back(bind(work->session, call));
    const Job job = [work] {
      for (const auto& binding : work->bindings) work->session.Run(work->options, binding);
    };
    job();
    return new Job(job);
  } catch (const Ort::Exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return nullptr;
  }
}
