#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/result.hpp"
#include "http.hpp"

namespace ductus::web {

/// One parameter of a route. It both checks requests and describes itself in OpenAPI.
struct Parameter {
  enum class Type : std::uint8_t { choice, text, texts, number, integer, boolean };

  std::string_view name;
  Type type;
  std::string_view description;
  std::string_view choices{};  ///< Separated by spaces.

  /// What is wrong with a value, if anything.
  [[nodiscard]] std::string fault_in(std::string_view value) const {
    const auto number = detail::to_number(value);
    const bool is_number = number && std::abs(*number) < 1e300;
    const bool is_whole = is_number && *number >= 0 && *number < 9e15 && std::fmod(*number, 1) == 0;
    if (type == Type::choice && !detail::is_among(value, choices)) {
      return "one of: " + std::string(choices);
    }
    if (type == Type::boolean && !detail::is_among(value, "true false")) return "true or false";
    if (type == Type::number && !is_number) return "a number";
    if (type == Type::integer && !is_whole) return "a whole number from 0 to 9e15";
    return {};
  }
};

/// A mistyped parameter would otherwise give a wrong answer in silence.
inline Result<> validate(const Pairs& query, std::span<const Parameter> parameters) {
  for (const auto& [name, value] : query) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) {
      std::string message = detail::excerpt(name) + " is not a parameter of this route; it takes:";
      for (const Parameter& known : parameters) message.append(" ").append(known.name);
      return Error{parameters.empty() ? "this route takes no parameters" : message};
    }
    if (parameter->type != Parameter::Type::texts &&
        std::ranges::count(query, name, &Pairs::value_type::first) > 1) {
      return Error{name + " is given more than once"};
    }
    if (const std::string fault = parameter->fault_in(value); !fault.empty()) {
      return Error{name + " is " + detail::excerpt(value).append(", but must be ").append(fault)};
    }
  }
  return {};
}

/// Reads parameters that have passed `validate`.
class Query {
 public:
  explicit Query(const Pairs& pairs) : pairs_(pairs) {}

  /// Empty if it is absent.
  [[nodiscard]] std::string_view text(std::string_view name) const {
    const auto found = std::ranges::find(pairs_, name, &Pairs::value_type::first);
    return found == pairs_.end() ? std::string_view() : found->second;
  }
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const {
    std::vector<std::string> values;
    for (const auto& [key, value] : pairs_) {
      if (key == name) values.push_back(value);
    }
    return values;
  }
  [[nodiscard]] bool flag(std::string_view name) const { return text(name) == "true"; }
  [[nodiscard]] std::optional<double> number(std::string_view name) const {
    return text(name).empty() ? std::nullopt : detail::to_number(text(name));
  }
  [[nodiscard]] std::optional<std::uint64_t> integer(std::string_view name) const {
    const auto value = number(name);
    return value ? std::optional(static_cast<std::uint64_t>(*value)) : std::nullopt;
  }

  /// The enumerator whose word was given, for choices in the enum's order; else the first.
  template <class Enum>
  [[nodiscard]] Enum choice(const Parameter& parameter) const {
    std::string_view words = parameter.choices;
    for (int index = 0; !words.empty(); ++index) {
      if (detail::take_word(words) == text(parameter.name)) return static_cast<Enum>(index);
    }
    return Enum{};
  }

 private:
  const Pairs& pairs_;
};

}  // namespace ductus::web
