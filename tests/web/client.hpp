#pragma once

// A bare HTTP client for our own server on loopback. Unlike a real one, it can misbehave.

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ductus::testing {

struct Reply {
  int status = 0;  ///< 0 if the connection ended first.
  std::string head{};
  std::string body{};
};

/// `headers` are whole lines.
inline std::string http_post(const std::string& target, const std::string& body,
                             const std::string& headers = "") {
  return "POST " + target + " HTTP/1.1\r\nHost: localhost\r\n" + headers +
         "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

class Client {
 public:
  explicit Client(int port) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int yes = 1;
    const timeval patience{30, 0};
    ::setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    ended_ = ::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0;
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { ::close(socket_); }

  [[nodiscard]] int socket() const { return socket_; }

  bool send(std::string_view bytes) const {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return sent == static_cast<ssize_t>(bytes.size());
  }

  /// Reads once, and gives the reply if that completes it.
  std::optional<Reply> read_some() {
    std::array<char, 16384> block;
    const ssize_t count = ended_ ? 0 : ::recv(socket_, block.data(), block.size(), 0);
    ended_ = count <= 0;
    if (ended_) return Reply{};
    unread_.append(block.data(), static_cast<std::size_t>(count));
    return take_reply();
  }

  Reply receive() {
    std::optional<Reply> reply = take_reply();
    while (!reply) reply = read_some();
    return *reply;
  }

  Reply ask(std::string_view request) {
    send(request);
    return receive();
  }

 private:
  std::optional<Reply> take_reply() {
    const std::size_t blank = unread_.find("\r\n\r\n");
    if (blank == std::string::npos) return std::nullopt;
    const std::string_view label = "Content-Length: ";
    const std::size_t start = blank + 4, length_at = unread_.find(label);
    const std::size_t length =
        length_at < blank ? std::stoul(unread_.substr(length_at + label.size(), 12)) : 0;
    if (unread_.size() < start + length) return std::nullopt;
    Reply reply{std::stoi(unread_.substr(9, 3)), unread_.substr(0, start),
                unread_.substr(start, length)};
    unread_.erase(0, start + length);
    return reply;
  }

  int socket_;
  bool ended_ = false;
  std::string unread_;
};

}  // namespace ductus::testing
