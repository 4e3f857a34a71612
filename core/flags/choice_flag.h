#ifndef CITECAST_CORE_FLAGS_CHOICE_FLAG_H_
#define CITECAST_CORE_FLAGS_CHOICE_FLAG_H_

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "CLI/App.hpp"

namespace citecast {

// Adds a flag that takes one of `names`, which spell the enumeration in order.
template <typename Enum, size_t N>
CLI::Option* AddChoice(CLI::App& app, const std::string& flag, Enum& value,
                       const std::array<const char*, N>& names,
                       const std::string& help) {
  const std::vector<std::string> choices(names.begin(), names.end());
  const auto choose = [&value, choices](const std::string& choice) {
    value = static_cast<Enum>(
        std::find(choices.begin(), choices.end(), choice) - choices.begin());
  };
  return app.add_option_function<std::string>(flag, choose, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case))
      ->default_str(names.at(static_cast<size_t>(value)));
}

}  // namespace citecast

#endif  // CITECAST_CORE_FLAGS_CHOICE_FLAG_H_
