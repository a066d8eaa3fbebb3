#pragma once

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

/// For every `profile` command; each uses the members that it needs.
struct ProfileOptions {
  std::string profile;
  std::string writer;
  std::string other_writer;
  InputOptions ink;
};

int run_enroll(const EnrollOptions& options);
int run_identify(const IdentifyOptions& options);

int run_profile_show(const ProfileOptions& options);
int run_profile_add(const ProfileOptions& options);
int run_profile_correct(const ProfileOptions& options);
int run_profile_rename(const ProfileOptions& options);
int run_profile_merge(const ProfileOptions& options);
int run_profile_forget(const ProfileOptions& options);

}  // namespace ductus::cli
