#ifndef CITECAST_CLIENT_FORMATS_JSON_JSON_H_
#define CITECAST_CLIENT_FORMATS_JSON_JSON_H_

#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace citecast {

// A view of a JSON value. What is absent, null or of another type reads as
// empty, since services leave out any field.
class Json {
 public:
  Json() = default;
  explicit Json(simdjson::dom::element value) : value_(value) {}

  Json operator[](absl::string_view key) const {
    simdjson::dom::element member;
    if (!value_ || value_->at_key({key.data(), key.size()}).get(member) !=
                       simdjson::SUCCESS) {
      return {};
    }
    return Json(member);
  }

  // Also true of null.
  bool exists() const { return value_.has_value(); }
  bool is_list() const { return value_ && value_->is_array(); }
  bool is_object() const { return value_ && value_->is_object(); }
  // Only if is_object().
  simdjson::dom::object members() const {
    return value_->get_object().value_unsafe();
  }

  std::vector<Json> Items() const {
    std::vector<Json> items;
    if (!is_list()) return items;
    const simdjson::dom::array list = value_->get_array().value_unsafe();
    items.reserve(list.size());
    for (const simdjson::dom::element item : list) items.emplace_back(item);
    return items;
  }

  Json First() const {
    const std::vector<Json> items = Items();
    return items.empty() ? Json() : items.front();
  }

  absl::string_view Text() const {
    if (!value_ || !value_->is_string()) return "";
    const std::string_view text = value_->get_string().value_unsafe();
    return {text.data(), text.size()};
  }

  std::optional<int64_t> Integer() const {
    if (!value_ || !value_->is_int64()) return std::nullopt;
    return value_->get_int64().value_unsafe();
  }

  std::string TextOrInteger() const {
    const std::optional<int64_t> number = Integer();
    return number ? absl::StrCat(*number) : std::string(Text());
  }

 private:
  std::optional<simdjson::dom::element> value_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_JSON_H_
