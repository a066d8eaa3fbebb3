// cpp-httplib accepts connections, parses requests and formats responses. Routing is the service's.

#include "../server.hpp"

#include <atomic>
#include <charconv>
#include <exception>
#include <system_error>

#include "connection.hpp"

namespace ductus::web {
namespace {

/// The request that this thread is serving. The library hands its handlers no context.
struct Exchange {
  Connection* connection = nullptr;
  Request request{};
  bool is_multipart = false;
  bool read_whole = false;  ///< If not, its remains must never be taken for the next request.
  bool is_last = false;
};
thread_local Exchange exchange;

void deliver(Response answer, httplib::Response& response) {
  response.status = answer.status;
  response.body = std::move(answer.body);
  if (!answer.type.empty()) response.set_header("Content-Type", answer.type);
  for (auto& header : answer.headers) response.headers.emplace(std::move(header));
}

Response too_large(const Limits& limits) {
  return failure(413, "the body is over the limit of " + std::to_string(limits.body_bytes) +
                          " bytes; send fewer inks at a time, or use the command line");
}

Response too_slow(const Limits& limits) {
  return failure(408, "the request did not arrive within " +
                          std::to_string(limits.transfer_time.count()) + " ms");
}

/// Takes what the service needs, and removes what would make the library compress the response,
/// cut it into ranges, or parse the body as a form.
void take_head(httplib::Request& head) {
  Request& request = exchange.request;
  request = {head.method, head.path, {head.params.begin(), head.params.end()}};
  if (head.get_header_value_count("Host") == 1) request.host = head.get_header_value("Host");
  if (head.has_header("Origin")) request.origin = head.get_header_value("Origin");
  exchange.is_multipart = head.is_multipart_form_data();
  head.headers.erase("Content-Type");
  head.headers.erase("Accept-Encoding");
  head.ranges.clear();
}

/// Refuses a body that is too large or oddly framed, before any of it is read.
std::optional<Response> refuse_body(const httplib::Request& head, const Limits& limits) {
  const bool chunked = head.has_header("Transfer-Encoding");
  if (head.get_header_value_count("Transfer-Encoding") +
              head.get_header_value_count("Content-Length") >
          1 ||
      (chunked && head.get_header_value("Transfer-Encoding") != "chunked")) {
    return failure(400, "send one Content-Length, or Transfer-Encoding: chunked");
  }
  if (head.has_header("Content-Encoding")) return failure(415, "send the body uncompressed");
  if (exchange.is_multipart) {
    return failure(415, "send the file itself as the body (curl --data-binary @FILE), not a form");
  }
  if (head.method != "POST") return failure(400, "a " + head.method + " request takes no body");
  if (chunked) return std::nullopt;
  const std::string text = head.get_header_value("Content-Length");
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
  if (end != text.data() + text.size()) return failure(400, "Content-Length is not a number");
  if (error != std::errc() || length > limits.body_bytes) return too_large(limits);
  return std::nullopt;
}

Response refuse_head(int status, const Limits& limits) {
  const Connection::Fault fault = exchange.connection->fault();
  if (fault == Connection::Fault::too_slow) return too_slow(limits);
  if (status == 414) return failure(414, "the address is too long");
  if (status == 416) return failure(400, "the Range header is malformed");
  if (fault == Connection::Fault::none) return failure(400, "this is not a valid HTTP request");
  return failure(431, "the headers are over " + std::to_string(limits.head_bytes) + " bytes");
}

class Engine final : public web::Server, private httplib::Server {
 public:
  explicit Engine(web::Handler& service) : service_(service), limits_(service.limits()) {
    new_task_queue = [this] { return new httplib::ThreadPool(limits_.connections); };
    set_tcp_nodelay(true);
    // The library's default, SO_REUSEPORT, would let two servers share a port unawares.
    set_socket_options([](socket_t listener) {
      const int yes = 1;
      ::setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_pre_routing_handler([this](const httplib::Request& head, httplib::Response& response) {
      auto answer = answer_head(head);
      if (!answer) return HandlerResponse::Unhandled;
      deliver(std::move(*answer), response);
      return HandlerResponse::Handled;
    });
    Post(".*",
         [this](const httplib::Request&, httplib::Response& response,
                const httplib::ContentReader& reader) { deliver(answer_body(reader), response); });
    set_exception_handler([](const auto&, httplib::Response& response, const std::exception_ptr&) {
      deliver(failure(500, "the server ran out of memory or met a fault of its own"), response);
    });
    set_post_routing_handler(
        [this](const httplib::Request&, httplib::Response& response) { complete(response); });
  }

  ~Engine() override {
    for (const int end : stop_pipe_) ::close(end);
  }

  Result<int> take_port(int port) override {
    const std::string address = "127.0.0.1";
    const int taken = port == 0                     ? bind_to_any_port(address)
                      : bind_to_port(address, port) ? port
                                                    : -1;
    // Listening again lengthens the library's backlog of 5.
    if (taken > 0 && ::listen(svr_sock_, SOMAXCONN) == 0 && ::pipe(stop_pipe_.data()) == 0) {
      return taken;
    }
    return Error{"cannot listen on port " + std::to_string(port) + ": " +
                 std::generic_category().message(errno)};
  }

  void run() override { listen_after_bind(); }

  void finish() override {
    if (::write(stop_pipe_[1], "", 1) == 1) stop();
  }

 private:
  bool process_and_close_socket(socket_t client) override {
    Connection connection(client, stop_pipe_[0], limits_);
    ++open_;
    for (bool more = true; more && connection.await_request();) {
      // With every thread taken, each client gives way after one request to those who wait.
      exchange = {.connection = &connection, .is_last = open_ >= limits_.connections};
      bool client_closes = false;
      if (!process_request(connection, false, client_closes, take_head)) {
        write_refusal(connection);
      }
      more = connection.send_response() && exchange.read_whole;
      if (!exchange.read_whole) connection.linger();
      more = more && !client_closes && !exchange.is_last;
      exchange = {};
    }
    --open_;
    return true;
  }

  /// The library answers nothing if it cannot read the first line.
  void write_refusal(Connection& connection) const {
    const Response answer = refuse_head(400, limits_);
    const std::string text = "HTTP/1.1 " + std::to_string(answer.status) +
                             " Refused\r\nContent-Type: " + answer.type +
                             "\r\nContent-Length: " + std::to_string(answer.body.size()) +
                             "\r\nConnection: close\r\n\r\n" + answer.body;
    connection.write(text.data(), text.size());
  }

  /// Nothing if the answer must wait for the body.
  std::optional<Response> answer_head(const httplib::Request& head) {
    const std::size_t lengths = head.get_header_value_count("Content-Length");
    exchange.read_whole =
        !head.has_header("Transfer-Encoding") &&
        (lengths == 0 || (lengths == 1 && head.get_header_value("Content-Length") == "0"));
    if (exchange.read_whole) return service_.answer(exchange.request);
    if (auto refusal = service_.refuse(exchange.request)) return refusal;
    return refuse_body(head, limits_);
  }

  Response answer_body(const httplib::ContentReader& reader) {
    std::string& body = exchange.request.body;
    exchange.connection->allow(2 * limits_.body_bytes);  // Chunks bring their framing.
    bool fits = true;
    const bool read = reader([&](const char* bytes, std::size_t size) {
      fits = size <= limits_.body_bytes - body.size();
      if (fits) body.append(bytes, size);
      return fits;
    });
    const Connection::Fault fault = exchange.connection->fault();
    if (!fits || fault == Connection::Fault::too_long) return too_large(limits_);
    if (fault == Connection::Fault::too_slow) return too_slow(limits_);
    if (!read) return failure(400, "the body is cut short, or its chunks are malformed");
    exchange.read_whole = true;
    return service_.answer(exchange.request);
  }

  /// Every response passes here, the library's own refusals too.
  void complete(httplib::Response& response) const {
    if (response.status >= 400 && response.body.empty()) {
      response.headers.clear();
      deliver(refuse_head(response.status, limits_), response);
      response.set_header("Content-Length", std::to_string(response.body.size()));
    }
    for (auto& header : service_.headers_for(exchange.request)) {
      response.headers.emplace(std::move(header));
    }
    response.headers.erase("Keep-Alive");
    response.headers.erase("Accept-Ranges");
    if ((exchange.is_last || !exchange.read_whole) && !response.has_header("Connection")) {
      response.set_header("Connection", "close");
    }
  }

  web::Handler& service_;
  const Limits limits_;
  std::array<int, 2> stop_pipe_{-1, -1};
  std::atomic<std::size_t> open_ = 0;
};

}  // namespace

extern "C" Server* ductus_new_server(Handler& handler) { return new Engine(handler); }

}  // namespace ductus::web
