// The OpenAPI description: its paths come from the table of routes, and the rest from a file.

#include <algorithm>

#include "ductus/io/json/write.hpp"
#include "routes.hpp"

namespace ductus::web {
namespace {

using detail::JsonObjectWriter;

void append_schema(std::string& json, const Parameter& parameter) {
  constexpr const char* types[] = {"string", "string", "array", "number", "integer", "boolean"};
  JsonObjectWriter schema(json);
  append_json_string(schema.member("type"), types[static_cast<std::size_t>(parameter.type)]);
  if (parameter.type == Parameter::Type::texts) schema.member("items") += R"({"type":"string"})";
  if (std::string_view choices = parameter.choices; !choices.empty()) {
    for (schema.member("enum") += '['; !choices.empty(); json += ',') {
      append_json_string(json, detail::take_word(choices));
    }
    json.back() = ']';
  }
  schema.close();
}

void append_parameter(std::string& json, const Parameter& parameter, bool in_path) {
  if (json.back() != '[') json += ',';
  JsonObjectWriter object(json);
  append_json_string(object.member("name"), parameter.name);
  append_json_string(object.member("in"), in_path ? "path" : "query");
  if (in_path) object.member("required") += "true";
  append_json_string(object.member("description"), parameter.description);
  append_schema(object.member("schema"), parameter);
  object.close();
}

std::string reference(const char* section, std::string_view name) {
  return std::string(R"({"$ref":"#/components/)") + section + "/" + std::string(name) + "\"}";
}

void append_operation(std::string& json, const Route& route) {
  JsonObjectWriter operation(json);
  append_json_string(operation.member("summary"), route.summary);
  operation.member("parameters") += '[';
  if (route.path.ends_with("{profile}")) append_parameter(json, parameter::profile, true);
  for (const Parameter& one : route.parameters) append_parameter(json, one, false);
  json += ']';
  if (!route.takes.empty()) {
    operation.member("requestBody") += reference("requestBodies", route.takes);
  }
  JsonObjectWriter responses(operation.member("responses"));
  responses.member("200") += reference("responses", route.gives);
  responses.member("4XX") += reference("responses", "Error");
  responses.close();
  operation.close();
}

}  // namespace

Response get_openapi(const Call& /*call*/) {
  std::string json;
  JsonObjectWriter document(json);
  document.member("openapi") += R"("3.1.0")";
  document.member("info") += R"({"title":"Ductus","version":")" DUCTUS_VERSION "\"}";
  JsonObjectWriter paths(document.member("paths"));
  for (auto route = routes().begin(); route != routes().end();) {
    const std::string_view path = route->path;
    JsonObjectWriter methods(paths.member(path));
    for (; route != routes().end() && route->path == path; ++route) {
      append_operation(methods.member(detail::lowered(route->method)), *route);
    }
    methods.close();
  }
  paths.close();
  document.member("components") +=
      std::ranges::find(assets(), "/components.json", &Asset::path)->bytes;
  document.close();
  return {200, json_type, json + "\n"};
}

}  // namespace ductus::web
