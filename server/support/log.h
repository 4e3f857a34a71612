// Structured logs: one JSON object a line, on standard error. Thread-safe.

#ifndef CITECAST_SERVER_SUPPORT_LOG_H_
#define CITECAST_SERVER_SUPPORT_LOG_H_

#include <array>
#include <initializer_list>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace citecast {

enum class Level { kDebug, kInfo, kWarning, kError };
inline constexpr std::array kLevelNames = {"debug", "info", "warning", "error"};

struct LogField {
  LogField(const char* field_name, absl::string_view text)
      : name(field_name), value(text) {}
  template <typename Number>
  requires std::is_arithmetic_v<Number> LogField(const char* field_name,
                                                 Number number)
      : name(field_name), value(absl::StrCat(number)), is_number(true) {}

  const char* name;
  std::string value;
  bool is_number = false;
};

void SetLogLevel(Level level);
void Log(Level level, absl::string_view message,
         std::initializer_list<LogField> fields = {});

}  // namespace citecast

#endif  // CITECAST_SERVER_SUPPORT_LOG_H_
