#include "service.hpp"

#include <algorithm>

#include "routes.hpp"

namespace ductus::web {
namespace {

using detail::excerpt;

/// Any other name could be one that a hostile site has pointed at this machine.
bool is_loopback(std::string_view host) {
  const std::string name = detail::lowered(detail::take_until(host, ':'));
  const bool has_port = std::ranges::all_of(host, [](char c) { return c >= '0' && c <= '9'; });
  return has_port && (name == "localhost" || name == "127.0.0.1");
}

/// An origin as browsers send it: in lower case, and without a path.
Result<std::string> as_origin(std::string_view text) {
  if (text.ends_with('/')) text.remove_suffix(1);
  const std::size_t mark = text.find("://");
  const bool whole = mark != text.npos && mark + 3 < text.size() &&
                     text.find_first_of("/*? ", mark + 3) == text.npos;
  if (whole || text == "null") return detail::lowered(text);
  return Error{excerpt(text) + " is not an origin, such as https://example.com or null"};
}

bool matches(const Route& route, std::string_view path) {
  const std::size_t slot = route.path.find('{');
  if (slot == route.path.npos) return path == route.path;
  return path.size() > slot && path.starts_with(route.path.substr(0, slot));
}

const Route* find_route(const Request& request) {
  const std::string_view method = request.method == "HEAD" ? "GET" : request.method.c_str();
  const auto found = std::ranges::find_if(routes(), [&](const Route& route) {
    return route.method == method && matches(route, request.path);
  });
  return found == routes().end() ? nullptr : &*found;
}

const Asset* find_asset(std::string_view path) {
  if (path == "/") path = "/index.html";
  const auto found = std::ranges::find(assets(), path, &Asset::path);
  return found == assets().end() ? nullptr : &*found;
}

/// As the Allow header lists them; empty if there is nothing at the path.
std::string methods_at(std::string_view path) {
  std::string methods = find_asset(path) != nullptr ? "GET" : "";
  for (const Route& route : routes()) {
    if (matches(route, path)) methods.append(methods.empty() ? "" : ", ").append(route.method);
  }
  return methods;
}

Response serve(const Asset& asset) {
  const char* type = asset.path.ends_with(".html")  ? "text/html; charset=utf-8"
                     : asset.path.ends_with(".css") ? "text/css; charset=utf-8"
                     : asset.path.ends_with(".js")  ? "text/javascript; charset=utf-8"
                     : asset.path.ends_with(".svg") ? "image/svg+xml"
                                                    : json_type;
  return {200, type, std::string(asset.bytes)};
}

/// A little JSON is little work. Anything else may be much: a small SVG can unfold a long way.
bool is_light(const Route& route, std::string_view body) {
  const std::string_view text = detail::trimmed(body);
  return !route.learns && text.size() <= std::size_t{16} << 10U &&
         (text.empty() || text[0] == '{' || text[0] == '[');
}

}  // namespace

Result<Service> Service::create(std::shared_ptr<Predictors> predictors, ServiceOptions options) {
  for (std::string& origin : options.origins) {
    auto tidy = as_origin(origin);
    if (!tidy) return tidy.error();
    origin = std::move(*tidy);
  }
  const auto state = std::make_shared<State>(std::move(options), std::move(predictors));
  if (const auto loaded = load_default_profile(*state); !loaded) return loaded.error();
  return Service(state);
}

const Limits& Service::limits() const { return state_->options.limits; }

bool Service::is_invited(const std::string& origin) const {
  return std::ranges::count(state_->options.origins, origin) > 0;
}

std::optional<Response> Service::refuse(const Request& request) const {
  if (!is_loopback(request.host)) {
    return failure(403, "the Host must be localhost or 127.0.0.1, not " + excerpt(request.host));
  }
  if (request.origin && *request.origin != "http://" + request.host &&
      !is_invited(*request.origin)) {
    return failure(403, "pages from " + excerpt(*request.origin) +
                            " may not call this service; see ductus serve --allow-origin");
  }
  if (const Route* route = find_route(request)) {
    const auto valid = validate(request.query, route->parameters);
    return valid ? std::optional<Response>() : failure(400, valid.error().message);
  }
  const std::string methods = methods_at(request.path);
  if (methods.empty()) {
    return failure(404, "there is nothing at " + excerpt(request.path) + "; see /openapi.json");
  }
  const bool reads = request.method == "GET" || request.method == "HEAD";
  if (request.method == "OPTIONS" || (reads && find_asset(request.path) != nullptr)) return {};
  Response refusal = failure(405, excerpt(request.path) + " takes " + methods);
  refusal.headers = {{"Allow", methods}};
  return refusal;
}

Response Service::answer(const Request& request) {
  if (auto refusal = refuse(request)) return std::move(*refusal);
  if (request.method == "OPTIONS") {
    return {.status = 204,
            .headers = {{"Access-Control-Allow-Methods", methods_at(request.path)},
                        {"Access-Control-Allow-Headers", "Content-Type"},
                        {"Access-Control-Allow-Private-Network", "true"},
                        {"Access-Control-Max-Age", "600"}}};
  }
  const Route* route = find_route(request);
  if (route == nullptr) return serve(*find_asset(request.path));
  std::unique_lock turn(state_->heavy_work, std::defer_lock);
  if (!is_light(*route, request.body)) turn.lock();
  return route->answer({request, Query(request.query), *state_});
}

Pairs Service::headers_for(const Request& request) const {
  Pairs headers{
      {"Cache-Control", "no-store"},
      {"X-Content-Type-Options", "nosniff"},
      {"Content-Security-Policy",
       "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}};
  if (request.origin && is_invited(*request.origin)) {
    headers.emplace_back("Access-Control-Allow-Origin", *request.origin);
  }
  return headers;
}

}  // namespace ductus::web
