#include "pipeline.hpp"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "ductus/io.hpp"
#include "inputs.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "table.hpp"

namespace ductus::cli {
namespace {

constexpr int failure_status = 1;

/// What became of one batch of documents.
struct Outcome {
  std::vector<Ink> inks;
  std::vector<Source> sources;
  std::vector<Error> errors;
  std::string text;
  std::size_t finished_inks = 0;
  std::optional<double> fraction_read;
};

Outcome parse(const std::vector<Piece>& pieces, const ReadOptions& options) {
  Outcome outcome;
  for (const auto& [source, text] : pieces) {
    auto [inks, errors] =
        text ? parse_document({*text, source.line}, options) : Parsed{{}, {text.error()}};
    for (const Error& error : errors) outcome.errors.push_back(error.in(source.name()));
    for (std::size_t index = 0; index < inks.size(); ++index) {
      Ink& ink = outcome.inks.emplace_back(std::move(inks[index]));
      Source& own = outcome.sources.emplace_back(source);
      own.number = inks.size() > 1 ? index + 1 : 0;
      if (own.name_in_folder.empty() || ink.fields.get("id")) continue;
      ink.fields.set_text("id", Source{own.name_in_folder, {}, own.line, own.number}.name());
    }
  }
  return outcome;
}

/// Each thread in turn takes a batch of documents, then parses and processes it alone. Whoever
/// finishes the oldest batch delivers it, and any that were waiting behind it.
class Pipeline {
 public:
  using Process = std::function<void(Outcome&)>;
  using Deliver = std::function<Result<>(Outcome&)>;

  Pipeline(const InputOptions& options, Inputs& inputs, Deliver deliver)
      : options_(options),
        inputs_(inputs),
        deliver_(std::move(deliver)),
        threads_(options.threads != 0 ? options.threads
                                      : std::max(1U, std::thread::hardware_concurrency())) {}

  /// Returns the exit status.
  int run(const std::function<Process()>& make_process) {
    const auto work = [&] {
      Process process;
      std::unique_lock reading(input_mutex_);
      while (wait_for_room()) {
        const std::vector<Piece> pieces = inputs_.next_pieces();
        if (pieces.empty()) return;
        const std::size_t number = taken_++;
        const std::optional<double> fraction_read = inputs_.fraction_read();
        if (!process) process = make_process();
        reading.unlock();
        Outcome outcome = parse(pieces, options_.reading);
        outcome.fraction_read = fraction_read;
        process(outcome);
        finish(number, std::move(outcome));
        reading.lock();
      }
    };
    std::vector<std::thread> helpers;
    for (unsigned count = 1; count < threads_; ++count) helpers.emplace_back(work);
    work();
    for (std::thread& helper : helpers) helper.join();
    progress_.clear();
    return status_;
  }

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] std::size_t finished_inks() const { return finished_inks_; }

 private:
  /// Bounds the memory behind one slow batch. False once the output has failed.
  bool wait_for_room() {
    std::unique_lock lock(output_mutex_);
    room_.wait(lock, [this] { return stopped_ || waiting_.size() < std::size_t{4} * threads_; });
    return !stopped_;
  }

  void finish(std::size_t number, Outcome outcome) {
    const std::lock_guard lock(output_mutex_);
    waiting_.emplace(number, std::move(outcome));
    while (!stopped_ && waiting_.contains(delivered_)) {
      deliver(waiting_.extract(delivered_++).mapped());
    }
    room_.notify_all();
  }

  void deliver(Outcome& outcome) {
    if (prints_to_terminal_) progress_.clear();
    if (const Result<> delivered = deliver_(outcome); !delivered) {
      outcome.errors.push_back(delivered.error());
      stopped_ = true;
    }
    for (const Error& error : outcome.errors) {
      progress_.clear();
      status_ = report(error);
    }
    finished_inks_ += outcome.finished_inks;
    if (!prints_to_terminal_ || outcome.text.empty()) {
      progress_.update(finished_inks_, outcome.fraction_read);
    }
  }

  const InputOptions& options_;
  Inputs& inputs_;
  const Deliver deliver_;
  const unsigned threads_;
  const bool prints_to_terminal_ = options_.output.empty() && ::isatty(STDOUT_FILENO) != 0;

  std::mutex input_mutex_;
  std::size_t taken_ = 0;

  std::mutex output_mutex_;
  std::condition_variable room_;
  std::map<std::size_t, Outcome> waiting_;
  std::size_t delivered_ = 0;
  std::size_t finished_inks_ = 0;
  Progress progress_;
  bool stopped_ = false;
  int status_ = 0;
};

/// Runs `worker` over the parsed inks, and keeps those that it did not fail on.
void work(const Worker& worker, Outcome& outcome) {
  std::vector<Ink>& inks = outcome.inks;
  std::vector<Result<>> results(inks.size());
  std::vector<std::string> texts(inks.size());
  if (!inks.empty()) worker({inks, results, outcome.sources, texts});
  for (std::size_t index = 0; index < inks.size(); ++index) {
    if (results[index]) {
      outcome.text += texts[index];
      std::swap(inks[outcome.finished_inks++], inks[index]);
    } else {
      outcome.errors.push_back(results[index].error().in(outcome.sources[index].name()));
    }
  }
  inks.resize(outcome.finished_inks);
}

}  // namespace

std::string Source::name() const {
  std::string text(file);
  if (line != 0) text += ':' + std::to_string(line);
  if (number != 0) text += '#' + std::to_string(number);
  return text;
}

int run_pipeline(const InputOptions& options, const WorkerFactory& make_worker,
                 const Printing& printing) {
  auto inputs = Inputs::find(options);
  if (!inputs) return report(inputs.error());
  auto output = Output::open(options.output);
  if (!output) return report(output.error());

  const bool is_csv = !printing.own_text &&
                      printing.as_csv.value_or(detail::lowered(options.output).ends_with(".csv"));
  // Rows of CSV number their inks, so they are written in turn. Each thread writes its own JSON.
  std::size_t inks_in_csv = 0;
  Pipeline pipeline(options, *inputs, [&](Outcome& outcome) {
    for (const Ink& ink : outcome.inks) {
      if (inks_in_csv == 0) outcome.text = ink_csv_header;
      append_ink_csv(outcome.text, ink, inks_in_csv++);
    }
    return output->write(outcome.text);
  });
  const int status = pipeline.run([&] {
    return [&, worker = make_worker()](Outcome& outcome) {
      work(worker, outcome);
      if (is_csv) return;
      for (std::size_t i = 0; !printing.own_text && i < outcome.inks.size(); ++i) {
        append_ink_json(outcome.text, outcome.inks[i]);
        outcome.text += '\n';
      }
      outcome.inks.clear();
    };
  });
  // A run that gave nothing but errors leaves an earlier output file as it was.
  if (pipeline.stopped() || (status != 0 && pipeline.finished_inks() == 0)) return status;
  const Result<> finished = output->finish();
  return finished ? status : report(finished.error());
}

LoadedInks load_inks(const InputOptions& options) {
  auto inputs = Inputs::find(options);
  if (!inputs) return {{}, {}, report(inputs.error())};
  LoadedInks loaded;
  Pipeline pipeline(options, *inputs, [&](Outcome& outcome) {
    std::ranges::move(outcome.inks, std::back_inserter(loaded.inks));
    for (const Source& source : outcome.sources) loaded.sources.push_back(source.name());
    outcome.finished_inks = outcome.inks.size();
    return Result<>();
  });
  loaded.status = pipeline.run([] { return [](Outcome&) {}; });
  share_pressure_scale(loaded.inks);
  return loaded;
}

int write_output(const InputOptions& options, std::string_view text) {
  auto output = Output::open(options.output);
  Result<> written = output ? output->write(text) : output.error();
  if (written) written = output->finish();
  return written ? 0 : report(written.error());
}

int report(const Error& error) {
  std::fprintf(stderr, "ductus: %s\n", printable(error.message).c_str());
  return failure_status;
}

}  // namespace ductus::cli
