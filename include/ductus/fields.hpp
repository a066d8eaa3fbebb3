#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/number.hpp"

namespace ductus {

/// One named value on an ink or a stroke.
struct Field {
  std::string key;
  std::string value;  ///< Plain text if `is_text`, else one JSON value, written out as it is.
  bool is_text = false;

  bool operator==(const Field&) const = default;
};

/// The keys that have no member of their own (`id`, `label`, results), in their order.
struct Fields {
  std::vector<Field> entries;

  /// The value under `key`: a text without its quotes, anything else as JSON.
  [[nodiscard]] std::optional<std::string_view> get(std::string_view key) const {
    for (const Field& field : entries) {
      if (field.key == key) return field.value;
    }
    return std::nullopt;
  }

  /// Each setter replaces the value under `key`, or adds it at the end. `json` is not checked, and
  /// a number that is not finite becomes `null`.
  void set_text(std::string_view key, std::string text) { set(key, std::move(text), true); }
  void set_json(std::string_view key, std::string json) { set(key, std::move(json), false); }
  void set_number(std::string_view key, double number) {
    set_json(key, is_finite(number) ? to_text(number) : "null");
  }
  void set_numbers(std::string_view key, std::span<const double> numbers) {
    std::string json;
    detail::append_json_numbers(json, numbers);
    set_json(key, std::move(json));
  }
  void erase(std::string_view key) {
    std::erase_if(entries, [key](const Field& field) { return field.key == key; });
  }

  bool operator==(const Fields&) const = default;

 private:
  void set(std::string_view key, std::string value, bool is_text) {
    auto slot = std::find_if(entries.begin(), entries.end(),
                             [key](const Field& field) { return field.key == key; });
    if (slot == entries.end()) slot = entries.emplace(slot);
    *slot = {std::string(key), std::move(value), is_text};
  }
};

}  // namespace ductus
