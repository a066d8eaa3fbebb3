#include "web/server.hpp"

#include <poll.h>

#include <chrono>
#include <list>
#include <string>
#include <thread>

#include "client.hpp"
#include "serving.hpp"

namespace ductus::testing {
namespace {

using namespace std::chrono_literals;

const std::string page_request = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";
const std::string post_head = "POST /v1/time HTTP/1.1\r\nHost: localhost\r\n";

std::unique_ptr<web::Server> server_for(web::Service& service) {
  auto server = web::load_server(service);
  REQUIRE_MESSAGE(server, server.error().message);
  return std::move(*server);
}

/// A server on a free port, for as long as this lives.
struct Running {
  explicit Running(const web::Limits& limits = {.body_bytes = 50'000, .connections = 4})
      : service(service_with({limits})), port(*server->take_port(0)) {
    CHECK(ask(page_request).status == 200);
  }
  ~Running() {
    server->finish();
    thread.join();
  }

  [[nodiscard]] Reply ask(const std::string& request) const { return Client(port).ask(request); }

  web::Service service;
  std::unique_ptr<web::Server> server = server_for(service);
  int port;
  std::thread thread{[this] { server->run(); }};
};

TEST_CASE("one connection carries many requests, pipelined or not") {
  const Running running;
  Client client(running.port);
  for (int i = 0; i < 20; ++i) CHECK(client.ask(http_post("/v1/time", letter_z)).status == 200);
  client.send(http_post("/v1/time?pace=brisk", "") + page_request);
  check_refusal(client.receive(), 400, "brisk");
  const Reply page = client.receive();
  CHECK(contains(page.body, "<title>Ductus</title>"));
  CHECK(contains(page.head, "Content-Security-Policy: default-src 'self'"));
}

TEST_CASE("bodies are read as curl sends them") {
  const Running running;
  const std::string padded = letter_z + std::string(20'000, ' ');
  const std::string as_form = "Content-Type: application/x-www-form-urlencoded\r\n";
  const Reply plain = running.ask(
      http_post("/v1/time", padded, as_form + "Accept-Encoding: br\r\nRange: bytes=0-1\r\n"));
  CHECK(contains(plain.body, "duration_ms"));
  CHECK(running
            .ask(post_head +
                 "Transfer-Encoding: chunked\r\n\r\n4\r\nx,y\n\r\n8\r\n0,0\n3,4\n\r\n0\r\n\r\n")
            .status == 200);

  Client patient(running.port);
  const std::string request = http_post("/v1/time", letter_z, "Expect: 100-continue\r\n");
  CHECK(patient.ask(request.substr(0, request.size() - letter_z.size())).status == 100);
  CHECK(patient.ask(letter_z).body == plain.body);

  const std::string multipart = "Content-Type: multipart/form-data; boundary=b\r\n";
  check_refusal(running.ask(http_post("/v1/time", letter_z, multipart)), 415, "--data-binary");
}

TEST_CASE("what is too large or malformed is refused") {
  const Running running;
  const std::string large(60'000, ' '), chunked = post_head + "Transfer-Encoding: chunked\r\n";
  check_refusal(running.ask(http_post("/v1/time", large)), 413, "50000 bytes");
  check_refusal(running.ask(post_head + "Content-Length: 99999999999999999999\r\n\r\n"), 413,
                "limit");
  check_refusal(running.ask(chunked + "\r\nea60\r\n" + large), 413, "50000 bytes");
  check_refusal(running.ask(chunked + "\r\n" + large + large), 413, "50000 bytes");
  check_refusal(running.ask(chunked + "\r\nxyz\r\n"), 400, "malformed");
  check_refusal(running.ask(chunked + "Content-Length: 3\r\n\r\n"), 400, "one Content-Length");
  check_refusal(running.ask(post_head + "Content-Length: -1\r\n\r\n"), 400, "not a number");
  check_refusal(running.ask(post_head + "\r\n"), 400, "empty");
  check_refusal(running.ask(http_post("/v1/time", "zip", "Content-Encoding: gzip\r\n")), 415,
                "uncompressed");
  check_refusal(running.ask("hello\r\n\r\n"), 400, "not a valid HTTP request");
  check_refusal(running.ask("GET / HTTP/1.1\r\n\r\n"), 403, "Host");
  check_refusal(running.ask(http_post("/v1/" + std::string(9000, 'a'), "")), 414, "too long");
  check_refusal(running.ask(large), 431, "headers");
  std::string endless = post_head;
  while (endless.size() < 40'000) endless += "A: b\r\n";
  check_refusal(running.ask(endless), 431, "headers");
}

TEST_CASE("the body of a refused request is never taken for another request") {
  const Running running;
  Client client(running.port);
  const Reply refusal =
      client.ask(http_post("/v1/time", page_request, "Origin: https://example.com\r\n"));
  check_refusal(refusal, 403, "example.com");
  CHECK(contains(refusal.head, "Connection: close"));
  CHECK(client.receive().status == 0);
}

TEST_CASE("a request that trickles in runs out of time, though it never pauses for long") {
  const Running running({.connections = 2, .transfer_time = 300ms});
  for (const std::string& start : {post_head + "A: ", post_head + "Content-Length: 999\r\n\r\n"}) {
    Client client(running.port);
    client.send(start);
    // The request is never finished, so a busy machine can only delay the refusal.
    pollfd reply{client.socket(), POLLIN, 0};
    for (int sent = 0; sent < 600 && ::poll(&reply, 1, 50) == 0; ++sent) client.send("x");
    CHECK((reply.revents & POLLIN) != 0);
    check_refusal(client.receive(), 408, "300 ms");
  }
}

TEST_CASE("more clients than threads are all served") {
  const Running running({.connections = 2, .idle_time = 60s});
  std::list<Client> clients;
  for (int i = 0; i < 12; ++i) clients.emplace_back(running.port).send(page_request);
  for (Client& client : clients) CHECK(client.receive().status == 200);
}

TEST_CASE("two servers cannot share a port") {
  Running running;
  CHECK(contains(server_for(running.service)->take_port(running.port).error().message, "in use"));
}

}  // namespace
}  // namespace ductus::testing
