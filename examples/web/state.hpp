#pragma once

// What the service keeps between requests. All of it is in memory, bounded and thread-safe.

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "service.hpp"

namespace penid {
class Profile;
}

namespace ductus::web {

using SharedProfile = std::shared_ptr<const penid::Profile>;

/// Profiles, under names that cannot be guessed. The one that was used longest ago makes room.
class Profiles {
 public:
  explicit Profiles(std::size_t capacity) : capacity_(capacity) {}

  std::string add(SharedProfile profile) {
    std::random_device random;
    std::string name(32, '0');
    for (char& digit : name) digit = "0123456789abcdef"[random() % 16];
    const std::lock_guard lock(mutex_);
    entries_.emplace_front(name, std::move(profile));
    if (entries_.size() > capacity_) entries_.pop_back();
    return name;
  }

  /// Null if there is none.
  SharedProfile find(std::string_view name) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(entries_, name, &Entry::first);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->second;
  }

  bool remove(std::string_view name) {
    const std::lock_guard lock(mutex_);
    return entries_.remove_if([name](const Entry& entry) { return entry.first == name; }) > 0;
  }

 private:
  using Entry = std::pair<std::string, SharedProfile>;

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<Entry> entries_;
};

/// A lock that as many threads may hold as there are cores, in the order in which they came.
class Turnstile {
 public:
  void lock() {
    std::unique_lock guard(mutex_);
    const std::size_t ticket = issued_++;
    moved_.wait(guard, [&] { return ticket < admitted_; });
  }

  void unlock() {
    const std::lock_guard guard(mutex_);
    ++admitted_;
    moved_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  std::size_t issued_ = 0;
  std::size_t admitted_ = std::max(2U, std::thread::hardware_concurrency());
};

struct State {
  State(ServiceOptions given, std::shared_ptr<Predictors> lender)
      : options(std::move(given)),
        predictors(std::move(lender)),
        profiles(options.limits.profiles) {}

  const ServiceOptions options;
  const std::shared_ptr<Predictors> predictors;
  Profiles profiles;
  SharedProfile default_profile;  ///< Set before the first request, if at all.
  Turnstile heavy_work;           ///< Bounds the memory of large jobs; small ones pass it by.
};

}  // namespace ductus::web
