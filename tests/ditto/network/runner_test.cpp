#include <doctest/doctest.h>

#include <ditto/checkpoint.hpp>
#include <ditto/golden/golden.hpp>
#include <support/allocations.hpp>

namespace ditto::testing {
namespace {

using ductus::Isa;

constexpr std::array golden_networks{"paper_1", "paper_1_attention", "paper_2", "paper_2_attention",
                                     "paper_3", "paper_3_attention", "aligned"};

Model golden_model(const std::string& name) {
  auto model = load_model(golden_path(name));
  REQUIRE_MESSAGE(model, model.error().message);
  return *model;
}

/// Random weights of any size, on a coarse grid.
Model random_model(const Architecture& architecture) {
  struct Source final : detail::TensorSource {
    const float* fetch(const char* /*name*/, std::size_t rows, std::size_t columns) override {
      values = random_floats(std::max<std::size_t>(rows, 1) * columns, 10, random);
      for (std::size_t n = 0; n < values.size(); ++n) {
        const float level = n % columns == columns - 1 ? 30 : std::round(values[n]);
        values[n] = std::clamp(level, -30.0F, 30.0F) / 128;
      }
      return values.data();
    }
    std::mt19937 random{1};
    std::vector<float> values;
  } source;
  return Model(detail::make_weights(architecture, source));
}

/// Calls `check(runner, precision)` at both precisions on every instruction set that can run here.
template <class Check>
void for_each_runner(const Model& model, Check check) {
  for (std::size_t index = 0; index < ductus::isa_names.size(); ++index) {
    const auto isa = static_cast<Isa>(index);
    if (ductus::chosen_isa(isa) != isa) continue;
    for (const Precision precision : {Precision::f32, Precision::int8}) {
      INFO(std::string(ductus::isa_name(isa)), precision == Precision::f32 ? " f32" : " int8");
      Runner runner(model, precision, isa);
      check(runner, precision);
    }
  }
}

/// Random inputs of the given lengths, with room for their outputs.
struct Workload {
  Workload(const Architecture& a, const std::vector<std::size_t>& lengths) {
    std::size_t total = 0;
    for (const std::size_t length : lengths) total += length;
    std::mt19937 random(2);
    inputs = random_floats(total * a.inputs, 1, random);
    outputs.resize(total * a.outputs);
    std::size_t row = 0;
    for (const std::size_t length : lengths) {
      sequences.push_back(
          {inputs.data() + row * a.inputs, outputs.data() + row * a.outputs, length});
      row += length;
    }
  }

  std::vector<float> together(Runner& runner) {
    std::fill(outputs.begin(), outputs.end(), 0.0F);
    runner.run(sequences);
    return outputs;
  }
  std::vector<float> one_by_one(Runner& runner) {
    std::fill(outputs.begin(), outputs.end(), 0.0F);
    for (const Sequence& sequence : sequences) runner.run({&sequence, 1});
    return outputs;
  }

  std::vector<float> inputs;
  std::vector<float> outputs;
  std::vector<Sequence> sequences;
};

std::vector<Model> wide_models() {
  using Kind = Architecture::Kind;
  return {random_model({Kind::paper, 5, 4, 64, 3, true, 100, 20}),
          random_model({Kind::paper, 5, 4, 70, 1, true, 100, 20}),
          random_model({Kind::aligned, 17, 4, 96, 3, true, 100, 20})};
}

TEST_CASE("all six variants of the paper's network, and the aligned one, give PyTorch's answer") {
  MESSAGE("instruction sets up to ", std::string(ductus::isa_name(ductus::chosen_isa())));
  for (const std::string name : golden_networks) {
    CAPTURE(name);
    const GoldenTensor& input = golden(name + ".input");
    const GoldenTensor& expected = golden(name + ".output");
    for_each_runner(golden_model(name), [&](Runner& runner, Precision precision) {
      std::vector<float> actual(expected.values.size());
      const Sequence sequence{input.values.data(), actual.data(), input.rows};
      runner.run({&sequence, 1});
      CHECK(relative_error(actual, expected.values) < tolerance(precision));
    });
  }
}

TEST_CASE("wide networks agree on every instruction set, and a batch changes no bit") {
  for (const Model& model : wide_models()) {
    Workload work(model.architecture(), {3, 70, 1, 0, 33, 17, 16, 41, 5, 17, 2});
    Runner slowest(model, Precision::f32, Isa::wasm);
    const std::vector<float> expected = work.one_by_one(slowest);
    for_each_runner(model, [&](Runner& runner, Precision precision) {
      const std::vector<float> actual = work.together(runner);
      CHECK(relative_error(actual, expected) < tolerance(precision));
      CHECK((actual == work.one_by_one(runner)));
    });
  }
}

TEST_CASE("hundreds of sequences run in one call, and a warm runner allocates nothing") {
  std::vector<std::size_t> lengths(300);
  for (std::size_t n = 0; n < lengths.size(); ++n) lengths[n] = n * 7 % 11;
  for (const std::string name : {"paper_3_attention", "aligned"}) {
    const Model model = golden_model(name);
    Workload work(model.architecture(), lengths);
    for_each_runner(model, [&](Runner& runner, Precision /*precision*/) {
      const std::vector<float> actual = work.together(runner);
      CHECK(ductus::testing::allocations_in([&] {
              runner.run(work.sequences);
              runner.run(std::span(work.sequences).first(5));
              runner.run({});
            }) == 0);
      CHECK((actual == work.one_by_one(runner)));
    });
  }
}

TEST_CASE("huge, tiny and zero inputs give finite outputs") {
  for (const std::string name : {"paper_3_attention", "aligned"}) {
    const Model model = golden_model(name);
    Workload work(model.architecture(), {20});
    for (const float value : {1e30F, -1e30F, 1e-42F, 0.0F}) {
      std::fill(work.inputs.begin(), work.inputs.end(), value);
      for_each_runner(model, [&](Runner& runner, Precision /*precision*/) {
        for (const float output : work.together(runner)) CHECK(ductus::is_finite(output));
      });
    }
  }
}

}  // namespace
}  // namespace ditto::testing
