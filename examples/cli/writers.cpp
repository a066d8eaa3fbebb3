// Every command about writers is in this one file, because Eigen is slow to compile.

#include "writers.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "penid/penid.hpp"
#include "pipeline.hpp"
#include "table.hpp"
#include "writers_report.hpp"

namespace ductus::cli {
namespace {

constexpr std::size_t few_strokes = 10;

using Edit = std::function<Result<>(penid::Profile&)>;

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string summary_of(const penid::Profile& profile) {
  return counted(profile.writers().size(), "writer") + ", " +
         counted(profile.stroke_count(), "stroke") + "; " + std::string(name_of(profile.method())) +
         " method, using " + describe(profile.channels()) + "\n";
}

int save(const penid::Profile& profile, const std::string& path, bool replace) {
  if (path == "-") return report({"a profile is biometric data, and goes only to a file"});
  if (auto saved = save_profile(profile, path, {replace}); !saved) return report(saved.error());
  std::fputs((path + ": " + summary_of(profile)).c_str(), stderr);
  for (const std::string& writer : profile.writers()) {
    const std::size_t strokes = profile.stroke_count(writer);
    if (strokes >= few_strokes) continue;
    report({writer + " has only " + counted(strokes, "stroke") +
            ", so expect mistakes; enrol 20 or more"});
  }
  return 0;
}

/// Fails unless all of the input can be read, since a profile of part of it would mislead.
Result<std::vector<Ink>> load_labelled(const InputOptions& input) {
  LoadedInks loaded = load_inks(input);
  if (loaded.status != 0) return Error{"no profile was written"};
  const std::size_t labelled = penid::labelled_strokes(loaded.inks).size();
  if (labelled == 0) return Error{"no stroke has a `writer`; set it on each ink or stroke"};
  std::size_t all = 0;
  for (const Ink& ink : loaded.inks) all += ink.strokes.size();
  if (all > labelled) {
    report({"left out " + counted(all - labelled, "stroke") + " with no writer or no points"});
  }
  return std::move(loaded.inks);
}

int annotate_each(const InputOptions& input, const std::function<Result<>(Ink&)>& annotate) {
  return run_pipeline(input, [&] {
    return [&](const Batch& batch) {
      std::ranges::transform(batch.inks, batch.results.begin(), annotate);
    };
  });
}

int edit_profile(const ProfileOptions& options, const Edit& edit) {
  auto profile = penid::load_profile(options.profile);
  if (!profile) return report(profile.error());
  if (auto edited = edit(*profile); !edited) return report(edited.error());
  const bool in_place = options.ink.output.empty();
  return save(*profile, in_place ? options.profile : options.ink.output, in_place);
}

int edit_with_ink(const ProfileOptions& options,
                  Result<> (penid::Profile::*edit)(std::span<const penid::LabelledStroke>)) {
  return edit_profile(options, [&](penid::Profile& profile) -> Result<> {
    const auto inks = load_labelled(options.ink);
    return inks ? (profile.*edit)(penid::labelled_strokes(*inks)) : inks.error();
  });
}

}  // namespace

int run_enroll(const EnrollOptions& options) {
  const std::string& path = options.input.output;
  if (std::error_code error; !options.force && std::filesystem::exists(path, error)) {
    return report(
        {path + " already exists; `ductus profile add` adds to it, and --force replaces it"});
  }
  const auto inks = load_labelled(options.input);
  if (!inks) return report(inks.error());
  const auto method = options.method == "paper" ? penid::Method::paper : penid::Method::learned;
  const auto profile = penid::enroll(*inks, {method, options.seed});
  return profile ? save(*profile, path, options.force) : report(profile.error());
}

int run_identify(const IdentifyOptions& options) {
  if (std::error_code error;
      std::filesystem::equivalent(options.profile, options.input.output, error)) {
    return report({"the output would replace the profile, " + options.profile});
  }
  const auto profile = penid::load_profile(options.profile);
  if (!profile) return report(profile.error());
  return annotate_each(options.input, [&](Ink& ink) {
    return annotate_writers(ink, *profile, {options.closed_set, options.context});
  });
}

int run_cluster(const ClusterOptions& options) {
  return annotate_each(options.input,
                       [&](Ink& ink) { return penid::annotate_clusters(ink, {options.writers}); });
}

int run_outliers(const OutliersOptions& options) {
  return annotate_each(options.input, [&](Ink& ink) {
    return penid::annotate_outliers(ink, {options.false_alarm_rate});
  });
}

int run_evaluate_writers(const EvaluateWritersOptions& options) {
  const LoadedInks loaded = load_inks(options.input);
  if (loaded.status != 0) return loaded.status;
  const auto tests = penid::test_features(loaded.inks);
  if (!tests) return report(tests.error());
  const unsigned threads =
      options.input.threads > 0 ? options.input.threads : std::thread::hardware_concurrency();
  std::vector<MethodResult> results;
  for (const penid::Method method : {penid::Method::learned, penid::Method::paper}) {
    if (!options.method.empty() && options.method != name_of(method)) continue;
    auto evaluation = penid::evaluate(
        loaded.inks, {{method, options.seed}, options.folds, options.teams, threads});
    if (evaluation) {
      results.push_back({std::string(name_of(method)), std::move(*evaluation)});
    } else if (const int status = report(evaluation.error()); results.empty()) {
      return status;
    }
  }
  return write_output(options.input, writers_report(results, *tests));
}

int run_profile_show(const ProfileOptions& options) {
  const auto profile = penid::load_profile(options.profile);
  if (!profile) return report(profile.error());
  Table table({"writer", "strokes"}, "lr");
  for (const std::string& writer : profile->writers()) {
    table.add({writer, std::to_string(profile->stroke_count(writer))});
  }
  return write_output({}, summary_of(*profile) + "\n" + table.text());
}

int run_profile_add(const ProfileOptions& options) {
  return edit_with_ink(options, &penid::Profile::add);
}

int run_profile_correct(const ProfileOptions& options) {
  return edit_with_ink(options, &penid::Profile::correct);
}

int run_profile_rename(const ProfileOptions& options) {
  return edit_profile(options, [&](penid::Profile& profile) {
    return profile.rename(options.writer, options.other_writer);
  });
}

int run_profile_merge(const ProfileOptions& options) {
  return edit_profile(options, [&](penid::Profile& profile) {
    return profile.merge(options.writer, options.other_writer);
  });
}

int run_profile_forget(const ProfileOptions& options) {
  return edit_profile(options,
                      [&](penid::Profile& profile) { return profile.forget(options.writer); });
}

}  // namespace ductus::cli
