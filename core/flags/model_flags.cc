#include "core/flags/model_flags.h"

#include <algorithm>
#include <string>
#include <vector>

#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "core/flags/count_flag.h"

namespace citecast {
namespace {

constexpr const char* kGroup = "Model";

// `names` spells the values of the enumeration, in order.
template <typename Enum, size_t N>
void AddChoice(CLI::App& app, const std::string& flag, Enum& value,
               const std::array<const char*, N>& names,
               const std::string& help) {
  const std::vector<std::string> choices(names.begin(), names.end());
  app.add_option_function<std::string>(
         flag,
         [&value, choices](const std::string& choice) {
           value = static_cast<Enum>(
               std::find(choices.begin(), choices.end(), choice) -
               choices.begin());
         },
         help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case))
      ->default_str(Name(value))
      ->group(kGroup);
}

void AddSetting(CLI::App& app, const std::string& flag, uint32_t& value,
                const std::string& help) {
  AddCount(app, flag, value, help)->capture_default_str()->group(kGroup);
}

}  // namespace

void AddModelFlags(CLI::App& app, ModelSettings& settings, int& threads) {
  AddChoice(app, "--model", settings.model, kModelNames,
            "The features: 8 link statistics, and one for each topic");
  AddChoice(app, "--mode", settings.mode, kModeNames,
            "What an update does after the first: nothing, refit the "
            "coefficients, or also move topics approximately or exactly");
  AddSetting(app, "--q", settings.q, "Citations between updates");
  AddSetting(app, "--window", settings.window,
             "Fit coefficients on this many of a batch's last citations; 0 for "
             "all");
  app.add_option_function<double>(
         "--lambda", [&settings](double value) { settings.lambda = value; },
         "How firmly topics are held in place (default 30; 100 in approximate "
         "mode)")
      ->group(kGroup);
  AddSetting(app, "--rounds", settings.rounds,
             "Most alternations of the two steps in an update; more than one "
             "tends to overfit");
  AddChoice(app, "--move", settings.move, kMoveNames,
            "Whose topics a full update moves");
  AddSetting(app, "--topics", settings.topics,
             "Number of topics; 0 takes it from the first paper that has them");
  AddCount(app, "--threads", threads, "Threads to compute on; 0 for all cores")
      ->check(CLI::Range(0, 1024))
      ->capture_default_str();
}

}  // namespace citecast
