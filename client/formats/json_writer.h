#ifndef CITECAST_CLIENT_FORMATS_JSON_WRITER_H_
#define CITECAST_CLIENT_FORMATS_JSON_WRITER_H_

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/string_view.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"

namespace citecast {

// Builds one JSON object, on one line, from C++ values.
class JsonWriter {
 public:
  JsonWriter() { writer_.StartObject(); }

  // Starts a new object in the memory of the last.
  void Reset() {
    buffer_.Clear();
    writer_.Reset(buffer_);
    writer_.StartObject();
  }

  // `value` is UTF-8 text, a number, or an optional or a vector of those.
  template <typename T>
  void Add(absl::string_view key, const T& value) {
    Write(key);
    Write(value);
  }

  // Until EndObject(), members go into an object under `key`.
  void StartObject(absl::string_view key) {
    Write(key);
    writer_.StartObject();
  }
  void EndObject() { writer_.EndObject(); }

  // An array with an object for each item, whose members `fill` adds.
  template <typename Items, typename Fill>
  void AddObjects(absl::string_view key, const Items& items, Fill fill) {
    Write(key);
    writer_.StartArray();
    for (const auto& item : items) {
      writer_.StartObject();
      fill(item);
      writer_.EndObject();
    }
    writer_.EndArray();
  }

  // Ends the object and the line. The text lives as long as the writer.
  absl::string_view Finish() {
    writer_.EndObject();
    buffer_.Put('\n');
    return {buffer_.GetString(), buffer_.GetSize()};
  }

 private:
  // Without an early exit, so that the compiler vectorises it.
  static bool NeedsEscapes(absl::string_view text) {
    uint8_t found = 0;
    for (const uint8_t byte : text) {
      found |= static_cast<uint8_t>(byte < ' ') |
               static_cast<uint8_t>(byte == '"') |
               static_cast<uint8_t>(byte == '\\');
    }
    return found != 0;
  }

  // RapidJSON copies a byte at a time, which most text does not need.
  void Write(absl::string_view text) {
    if (NeedsEscapes(text)) {
      writer_.String(text.data(),
                     static_cast<rapidjson::SizeType>(text.size()));
      return;
    }
    writer_.RawValue("\"", 1, rapidjson::kStringType);
    *std::copy(text.begin(), text.end(), buffer_.Push(text.size() + 1)) = '"';
  }

  // In the fewest digits that read back as the same value of its type.
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  void Write(T number) {
    if (!std::isfinite(number)) {
      writer_.Null();
      return;
    }
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    writer_.RawValue(digits.data(), end - digits.data(),
                     rapidjson::kNumberType);
  }

  template <typename T>
  void Write(const std::optional<T>& value) {
    if (value) {
      Write(*value);
    } else {
      writer_.Null();
    }
  }

  template <typename T>
  void Write(const std::vector<T>& values) {
    writer_.StartArray();
    for (const T& value : values) Write(value);
    writer_.EndArray();
  }

  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_WRITER_H_
