#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/result.hpp"
#include "input_options.hpp"

namespace ductus::cli {

/// Where an ink came from.
struct Source {
  std::string_view file;              ///< Valid while the pipeline runs.
  std::string_view name_in_folder{};  ///< The same. Empty unless the file was found in a folder.
  std::size_t line = 0;               ///< From 1; 0 if the file is one document.
  std::size_t number = 0;             ///< From 1, if its document holds several inks; else 0.

  /// "a.svg", "a.ndjson:12" or "a.csv#3".
  [[nodiscard]] std::string name() const;
};

/// A few validated inks, in input order. The spans are equally long.
struct Batch {
  std::span<Ink> inks;          ///< Change them in place.
  std::span<Result<>> results;  ///< Set one to an error to report that ink and leave it out.
  std::span<const Source> sources;
  std::span<std::string> texts;  ///< With `Printing::own_text`: each ink's lines, empty at first.
};

using Worker = std::function<void(const Batch&)>;

/// Called once on each thread, never on two at once. The worker stays on that thread.
using WorkerFactory = std::function<Worker()>;

struct Printing {
  bool own_text = false;         ///< Print `Batch::texts` in place of the inks.
  std::optional<bool> as_csv{};  ///< If not set, CSV is for an output file that ends in .csv.
};

/// Streams the inputs through workers to the output, in input order and in bounded memory.
/// What cannot be read or processed is reported, and the rest goes on. Returns the exit status.
int run_pipeline(const InputOptions& options, const WorkerFactory& make_worker,
                 const Printing& printing = {});

/// Every ink of the inputs, for a command that needs them all at once.
struct LoadedInks {
  std::vector<Ink> inks;
  std::vector<std::string> sources;  ///< `Source::name` of each.
  int status = 0;                    ///< Not 0 if something could not be read; it was reported.
};

/// The inks share one scale of pressure. Reads nothing, and fails, if `options.output` is one of
/// the inputs.
LoadedInks load_inks(const InputOptions& options);

/// Writes `text` to `options.output`, atomically, or to standard output. Returns the exit status.
int write_output(const InputOptions& options, std::string_view text);

/// Prints "ductus: MESSAGE" on standard error. Returns the exit status of a failure.
int report(const Error& error);

}  // namespace ductus::cli
