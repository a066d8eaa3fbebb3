#pragma once

#include <httplib.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "../http.hpp"

namespace ductus::web {

/// A client's socket, as cpp-httplib reads and writes it. The library's own stream limits only the
/// pause between two bytes. This one limits the time and the bytes of a whole request, and sends a
/// response in one piece.
class Connection final : public httplib::Stream {
 public:
  enum class Fault { none, too_slow, too_long };

  /// Owns `client`. Every wait ends once `stop` is readable.
  Connection(int client, int stop, const Limits& limits)
      : socket_(client), stop_(stop), limits_(limits) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override { ::close(socket_); }

  /// Waits for the first byte of a request, and starts its clock.
  bool await_request() {
    deadline_ = Clock::now() + limits_.idle_time;
    if (unread_.empty() && !(wait(POLLIN) && receive())) return false;
    deadline_ = Clock::now() + limits_.transfer_time;
    allowance_ = limits_.head_bytes;
    fault_ = Fault::none;
    return true;
  }

  void allow(std::size_t bytes) { allowance_ = bytes; }
  [[nodiscard]] Fault fault() const { return fault_; }

  bool send_response() {
    deadline_ = Clock::now() + limits_.transfer_time;
    const bool sent = flush();
    if (unsent_.capacity() > buffer_.size()) std::string().swap(unsent_);
    return sent;
  }

  /// Closing over unread bytes resets the connection, and the client may then lose our refusal.
  void linger() {
    ::shutdown(socket_, SHUT_WR);
    deadline_ = Clock::now() + std::chrono::seconds(1);
    while (Clock::now() < deadline_ && receive()) continue;
  }

  ssize_t read(char* bytes, std::size_t size) override {
    if (allowance_ == 0) {
      fault_ = Fault::too_long;
      return -1;
    }
    if (unread_.empty() && !(flush() && receive())) return -1;  // "100 Continue" may be unsent.
    const std::size_t count = unread_.copy(bytes, std::min(size, allowance_));
    unread_.remove_prefix(count);
    allowance_ -= count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    unsent_.append(bytes, size);
    return static_cast<ssize_t>(size);
  }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool wait(short event) {
    std::array<pollfd, 2> watched{{{socket_, event, 0}, {stop_, POLLIN, 0}}};
    for (;;) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
      const auto ms = static_cast<int>(left.count());
      const int ready = ms > 0 ? ::poll(watched.data(), watched.size(), ms) : 0;
      if (ready == 0) fault_ = Fault::too_slow;
      if (ready >= 0 || errno != EINTR) return ready > 0 && watched[1].revents == 0;
    }
  }

  bool receive() {
    ssize_t count = 0;
    do {
      count = ::recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    } while (count < 0 && errno == EAGAIN && wait(POLLIN));
    unread_ = {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    return count > 0;
  }

  bool flush() {
    std::string_view left = unsent_;
    while (!left.empty()) {
      const ssize_t count = ::send(socket_, left.data(), left.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (count < 0 && !(errno == EAGAIN && wait(POLLOUT))) return false;
      if (count > 0) left.remove_prefix(static_cast<std::size_t>(count));
    }
    unsent_.clear();
    return true;
  }

  int socket_, stop_;
  const Limits& limits_;
  Clock::time_point deadline_;
  std::size_t allowance_ = 0;
  Fault fault_ = Fault::none;
  std::array<char, 16384> buffer_;
  std::string_view unread_;
  std::string unsent_;
};

}  // namespace ductus::web
