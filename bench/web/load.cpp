// Starts `ductus serve` and loads it over loopback. Every run is bounded by its count of requests.
// Usage: bench_web [SHARE], to make that share of the usual requests.

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <deque>
#include <string>
#include <vector>

#include "child.hpp"
#include "web/client.hpp"

namespace {

using ductus::testing::Client;
using ductus::testing::http_post;
using Clock = std::chrono::steady_clock;

void append(std::string& list, double pixel) {
  list.append(list.empty() ? "" : ",").append(std::to_string(std::lround(pixel)));
}

/// Requests to time 64 different curls, of `points` points on average, as a device would give them.
std::vector<std::string> timing_requests(int points) {
  std::vector<std::string> requests;
  for (int curl = 0; curl < 64; ++curl) {
    std::string x, y;
    const int count = points / 2 + points * curl / 63;
    double along = 0;
    for (int i = 0; i < count; ++i) {
      along += 0.14 * std::sin(3.14 * (i + 1) / (count + 1));
      const double radius = 50 + curl;
      append(x, 300 + 25 * along + radius * std::sin(along));
      append(y, 300 + radius * std::cos(along));
    }
    std::string ink = R"({"strokes":[{"x":[)";
    requests.push_back(
        http_post("/v1/time", ink.append(x).append(R"(],"y":[)").append(y) + "]}]}"));
  }
  return requests;
}

struct Outcome {
  double seconds = 0;
  std::vector<double> latencies_ms{};
  std::vector<std::size_t> answered{};  ///< For each connection.
  std::size_t errors = 0;
};

/// Each connection sends its next request as soon as it has the answer to the last.
Outcome keep_busy(int port, std::size_t connections, const std::vector<std::string>& requests,
                  std::size_t total) {
  std::deque<Client> clients;
  std::vector<pollfd> watched;
  std::vector<Clock::time_point> sent_at(connections);
  Outcome outcome{.answered = std::vector<std::size_t>(connections)};
  std::size_t sent = 0;
  const auto send_next = [&](std::size_t i) {
    sent_at[i] = Clock::now();
    clients[i].send(requests[sent++ % requests.size()]);
  };
  watched.reserve(connections);
  for (std::size_t i = 0; i < connections; ++i) {
    watched.push_back({clients.emplace_back(port).socket(), POLLIN, 0});
  }
  const Clock::time_point start = Clock::now();
  for (std::size_t i = 0; i < connections; ++i) send_next(i);
  while (outcome.latencies_ms.size() < sent) {
    if (::poll(watched.data(), connections, 10'000) <= 0) throw std::runtime_error("no answer");
    for (std::size_t i = 0; i < connections; ++i) {
      const auto reply = watched[i].revents != 0 ? clients[i].read_some() : std::nullopt;
      if (!reply) continue;
      const std::chrono::duration<double, std::milli> latency = Clock::now() - sent_at[i];
      outcome.latencies_ms.push_back(latency.count());
      ++outcome.answered[i];
      const bool timed = reply->body.find("\"duration_ms\"") != std::string::npos;
      if (reply->status != 200 || !timed) ++outcome.errors;
      if (sent < total) {
        send_next(i);
      } else {
        watched[i].fd = -1;
      }
    }
  }
  outcome.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return outcome;
}

/// Prints a row of the table, and returns its errors.
std::size_t measure(const ChildServer& server, std::size_t connections, int points,
                    std::size_t total) {
  const double busy_before = server.busy_microseconds();
  Outcome outcome = keep_busy(server.port(), connections, timing_requests(points), total);
  std::vector<double>& ms = outcome.latencies_ms;
  std::ranges::sort(ms);
  const auto count = static_cast<double>(ms.size());
  const auto fewest = static_cast<double>(std::ranges::min(outcome.answered));
  std::printf("%11zu %6d %8zu %10.0f %9.2f %7.2f %7.1f %11.0f%% %6zu %6.0f\n", connections, points,
              ms.size(), count / outcome.seconds, ms[ms.size() / 2], ms[ms.size() * 99 / 100],
              ms.back(), 100 * fewest * static_cast<double>(connections) / count, outcome.errors,
              (server.busy_microseconds() - busy_before) / count);
  return outcome.errors;
}

/// One request of each bad kind, each on a connection of its own. Returns how many got the wrong
/// answer.
std::size_t misbehave(int port, const std::string& good) {
  static const std::string oversized =
      "POST /v1/time HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000\r\n\r\n" +
      std::string(100'000, ' ');
  std::size_t errors = 0;
  const auto expect = [&](const std::string& request, int status) {
    if (Client(port).ask(request).status != status) ++errors;
  };
  expect(http_post("/v1/time", R"({"strokes":[{"x":[1,2],"y":[1,)"), 400);
  expect("\x16\x03\x01 not HTTP\r\n\r\n", 400);
  expect(oversized, 413);
  Client(port).send(good.substr(0, good.size() / 2));  // Gives up halfway.
  Client(port).send(good);                             // Leaves before the answer.
  return errors;
}

/// Rounds of 100 requests, a fifth of them bad.
std::size_t watch_memory(const ChildServer& server, std::size_t total) {
  const std::vector<std::string> requests = timing_requests(70);
  std::puts("\nmixed requests  resident MiB  open files  errors");
  const std::size_t rounds = std::max<std::size_t>(total / 500, 1);
  std::size_t errors = 0;
  for (std::size_t round = 1; round <= 5 * rounds; ++round) {
    for (std::size_t i = 0; i < 4; ++i) errors += misbehave(server.port(), requests[i]);
    errors += keep_busy(server.port(), 8, requests, 80).errors;
    if (round % rounds != 0) continue;
    ::usleep(100'000);  // The server has yet to notice the last clients leave.
    std::printf("%14zu %13.1f %11td %7zu\n", round * 100, server.resident_mib(),
                server.open_files(), errors);
  }
  return errors;
}

}  // namespace

int main(int argc, char** argv) {
  const double share = std::clamp(argc > 1 ? std::stod(argv[1]) : 1, 0.01, 10.0);
  const auto scaled = [share](double count) { return static_cast<std::size_t>(share * count); };
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const ChildServer server;
  std::size_t errors = keep_busy(server.port(), 8, timing_requests(70), 1000).errors;
  std::puts(
      "connections points requests requests/s median ms  p99 ms  max ms least served errors CPU "
      "us");
  errors += measure(server, 1, 70, scaled(10'000));
  errors += measure(server, 8, 70, scaled(40'000));
  errors += measure(server, 64, 70, scaled(40'000));
  errors += measure(server, 8, 700, scaled(4'000));
  errors += watch_memory(server, scaled(100'000));
  return errors == 0 ? 0 : 1;
}
