#pragma once

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

/// `ductus serve` on a free port, for as long as this lives. Linux only.
class ChildServer {
 public:
  ChildServer() {
    std::array<int, 2> output{};
    if (::pipe(output.data()) != 0 || (process_ = ::fork()) < 0) {
      throw std::runtime_error("cannot start the server");
    }
    if (process_ == 0) {
      ::prctl(PR_SET_PDEATHSIG, SIGTERM);
      ::dup2(output[1], STDOUT_FILENO);
      if (std::freopen("/dev/null", "w", stderr) == nullptr) ::_exit(127);
      ::execl(DUCTUS_PROGRAM, "ductus", "serve", "--port", "0", nullptr);
      ::_exit(127);
    }
    ::close(output[1]);
    std::string address(64, '\0');
    const bool started = ::read(output[0], address.data(), address.size()) > 0;
    ::close(output[0]);
    if (!started) throw std::runtime_error(DUCTUS_PROGRAM " serve did not start");
    port_ = std::stoi(address.substr(address.rfind(':') + 1));
  }
  ChildServer(const ChildServer&) = delete;
  ChildServer& operator=(const ChildServer&) = delete;
  ~ChildServer() {
    ::kill(process_, SIGTERM);
    ::waitpid(process_, nullptr, 0);
  }

  [[nodiscard]] int port() const { return port_; }

  [[nodiscard]] double resident_mib() const {
    double size = 0, resident = 0;
    std::ifstream(folder() / "statm") >> size >> resident;
    return resident * static_cast<double>(::sysconf(_SC_PAGESIZE)) / (1 << 20);
  }

  /// Processor time so far, on all of its threads.
  [[nodiscard]] double busy_microseconds() const {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(process_, &clock) == 0) ::clock_gettime(clock, &time);
    return 1e6 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_nsec);
  }

  [[nodiscard]] std::ptrdiff_t open_files() const {
    return std::distance(std::filesystem::directory_iterator(folder() / "fd"), {});
  }

 private:
  [[nodiscard]] std::filesystem::path folder() const { return "/proc/" + std::to_string(process_); }

  pid_t process_ = 0;
  int port_ = 0;
};
