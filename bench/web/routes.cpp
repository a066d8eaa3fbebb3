// Starts `ductus serve`, and prints the processor time that each route and each kind of plot takes
// it on a usual request, and on 10 and 100 times as much ink.

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "child.hpp"
#include "ductus/io/ink_json.hpp"
#include "web/client.hpp"

namespace {

using ductus::testing::Client;
using ductus::testing::http_post;

/// Curls of 35 points by two hands in turn, which differ in size, pressure and tilt.
ductus::Ink curls(int strokes) {
  ductus::Ink ink;
  for (int number = 0; number < strokes; ++number) {
    const int hand = number % 2, row = number / 20;
    ductus::Stroke& stroke = ink.strokes.emplace_back();
    stroke.writer = hand == 0 ? "ann" : "bo";
    stroke.fields.set_text("predicted_writer", stroke.writer);
    const double radius = 20 + 8 * hand + 5 * std::sin(number);
    for (int i = 0; i < 35; ++i) {
      const double turn = number + 3 * (1 - std::cos(0.09 * i));
      stroke.x.push_back(std::round(80 * (number % 20) + radius * std::sin(turn)));
      stroke.y.push_back(std::round(80 * row + radius * std::cos(turn)));
      stroke.t.push_back(500 * number + 8 * (i == 20 ? 19 : i));  // One time is repeated.
      stroke.pressure.push_back(std::round(30 + 20 * hand + 9 * std::sin(turn)) / 100);
      stroke.tilt_x.push_back(std::round(20 - 15 * hand + 4 * std::cos(number + 0.1 * i)));
      stroke.tilt_y.push_back(std::round(10 * hand + 4 * std::sin(0.7 * number)));
    }
  }
  return ink;
}

struct Job {
  std::string target;
  int strokes = 2;  ///< In an ink of the usual request.
  int inks = 1;
};

/// Repeats the request for a fifth of a second. Negative if it is refused.
double cpu_ms(const ChildServer& server, const std::string& request) {
  Client client(server.port());
  const double before = server.busy_microseconds();
  double spent = 0;
  int count = 0;
  for (; spent < 200'000; ++count) {
    if (client.ask(request).status != 200) return -1;
    spent = server.busy_microseconds() - before;
  }
  return spent / count / 1000;
}

std::string enrolled_profile(const ChildServer& server) {
  const std::string answer =
      Client(server.port()).ask(http_post("/v1/enroll", to_ink_json(curls(40)))).body;
  return answer.substr(std::string_view(R"({"profile":")").size(), 32);
}

}  // namespace

int main() {
  const ChildServer server;
  const std::vector<Job> jobs{{"convert"},
                              {"time"},
                              {"repair"},
                              {"compare", 2, 2},
                              {"plot?kind=timing"},
                              {"plot?kind=speed"},
                              {"plot?kind=velocity"},
                              {"plot?kind=cumulative"},
                              {"plot?kind=animation"},
                              {"plot?kind=writers", 40},
                              {"plot?kind=confusion", 40},
                              {"identify?profile=" + enrolled_profile(server), 40},
                              {"cluster", 40},
                              {"enroll", 40}};
  std::printf("%-20s %6s %9s %9s %9s\n", "route", "points", "ms", "10 times", "100 times");
  bool refused = false;
  for (const Job& job : jobs) {
    const std::string name = job.target.substr(0, job.target.find("?profile"));
    std::printf("%-20s %6d", name.c_str(), 35 * job.strokes * job.inks);
    for (const int scale : {1, 10, 100}) {
      std::string body;
      for (int ink = 0; ink < job.inks; ++ink) {
        append_ink_json(body, curls(scale * job.strokes));
        body += '\n';
      }
      const double ms = cpu_ms(server, http_post("/v1/" + job.target, body));
      refused = refused || ms < 0;
      std::printf(" %9.2f", ms);
    }
    std::printf("\n");
  }
  return refused ? 1 : 0;
}
