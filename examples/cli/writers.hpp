#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "input_options.hpp"

namespace ductus::cli {

struct EnrollOptions {
  InputOptions input;  ///< Its output is the profile.
  std::string method = "learned";
  std::uint64_t seed = 0;
  bool force = false;
};

struct IdentifyOptions {
  InputOptions input;
  std::string profile;
  bool closed_set = false;
  bool context = false;
};

struct ClusterOptions {
  InputOptions input;
  std::size_t writers = 0;
};

struct OutliersOptions {
  InputOptions input;
  double false_alarm_rate = 0.05;
};

struct EvaluateWritersOptions {
  InputOptions input;
  std::string method;  ///< Empty for both.
  std::size_t folds = 10;
  std::size_t teams = 10;
  std::uint64_t seed = 0;
};

/// For every `profile` command; each uses the members that it needs.
struct ProfileOptions {
  std::string profile;
  std::string writer;
  std::string other_writer;
  InputOptions ink;
};

int run_enroll(const EnrollOptions& options);
int run_identify(const IdentifyOptions& options);
int run_cluster(const ClusterOptions& options);
int run_outliers(const OutliersOptions& options);
int run_evaluate_writers(const EvaluateWritersOptions& options);

int run_profile_show(const ProfileOptions& options);
int run_profile_add(const ProfileOptions& options);
int run_profile_correct(const ProfileOptions& options);
int run_profile_rename(const ProfileOptions& options);
int run_profile_merge(const ProfileOptions& options);
int run_profile_forget(const ProfileOptions& options);

}  // namespace ductus::cli
