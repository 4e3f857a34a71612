#ifndef CITECAST_CORE_FLAGS_CHOICE_FLAG_H_
#define CITECAST_CORE_FLAGS_CHOICE_FLAG_H_

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "CLI/App.hpp"

namespace citecast {

// Adds a flag that takes one of `names`, which spell an enumeration in order,
// and hands `choose` the place of each one given.
template <typename Argument = std::string, size_t N, typename Choose>
CLI::Option* AddChoices(CLI::App& app, const std::string& flag,
                        const std::array<const char*, N>& names, Choose choose,
                        const std::string& help) {
  const std::vector<std::string> choices(names.begin(), names.end());
  const auto take = [choose, choices](const Argument& argument) {
    for (const std::string& choice : std::vector<std::string>{argument}) {
      choose(std::find(choices.begin(), choices.end(), choice) -
             choices.begin());
    }
  };
  return app.add_option_function<Argument>(flag, take, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

template <typename Enum, size_t N>
CLI::Option* AddChoice(CLI::App& app, const std::string& flag, Enum& value,
                       const std::array<const char*, N>& names,
                       const std::string& help) {
  return AddChoices(
             app, flag, names,
             [&value](size_t place) { value = static_cast<Enum>(place); }, help)
      ->default_str(names.at(static_cast<size_t>(value)));
}

}  // namespace citecast

#endif  // CITECAST_CORE_FLAGS_CHOICE_FLAG_H_
