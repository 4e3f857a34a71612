#ifndef CITECAST_CORE_FLAGS_COUNT_FLAG_H_
#define CITECAST_CORE_FLAGS_COUNT_FLAG_H_

#include <cstdint>
#include <string>

#include "CLI/App.hpp"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace citecast {

// Adds a flag that takes a whole number. Left to itself, CLI11 wraps -1 around
// and reads 010 as octal.
template <typename T>
CLI::Option* AddCount(CLI::App& app, const std::string& flag, T& value,
                      const std::string& help) {
  const auto to_decimal = [](std::string& text) -> std::string {
    uint64_t count = 0;
    if (!absl::SimpleAtoi(text, &count)) {
      return Quoted(text) + " is not a whole number of 0 or more";
    }
    text = absl::StrCat(count);
    return "";
  };
  return app.add_option(flag, value, help)
      ->type_name("N")
      ->transform(CLI::Validator(to_decimal, ""));
}

}  // namespace citecast

#endif  // CITECAST_CORE_FLAGS_COUNT_FLAG_H_
