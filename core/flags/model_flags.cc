#include "core/flags/model_flags.h"

#include <string>
#include <vector>

#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "core/flags/choice_flag.h"
#include "core/flags/count_flag.h"

namespace citecast {
namespace {

constexpr const char* kGroup = "Model";

template <typename Enum, size_t N>
void AddSetting(CLI::App& app, const std::string& flag, Enum& value,
                const std::array<const char*, N>& names,
                const std::string& help) {
  AddChoice(app, flag, value, names, help)->group(kGroup);
}

void AddSetting(CLI::App& app, const std::string& flag, uint32_t& value,
                const std::string& help) {
  AddCount(app, flag, value, help)->capture_default_str()->group(kGroup);
}

}  // namespace

void AddModelFlags(CLI::App& app, ModelSettings& settings, int& threads) {
  AddSetting(
      app, "--model", settings.model, kModelNames,
      "The published model's features, or those and words, authors and more");
  AddSetting(app, "--mode", settings.mode, kModeNames,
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
  AddChoices(
      app, "--move", kMoveNames,
      [&settings](size_t place) { settings.move = static_cast<Move>(place); },
      "Whose topics a full update moves (default cited; all in the paper "
      "model)")
      ->group(kGroup);
  AddSetting(
      app, "--sample", settings.sample,
      "Papers that stand for a risk set in the extended model; 0 for all");
  AddSetting(app, "--postings", settings.postings,
             "The newest papers with each word that a draft is compared with; "
             "0 for all");
  AddChoices<std::vector<std::string>>(
      app, "--without", kFamilyNames,
      [&settings](size_t place) { settings.without |= 1U << place; },
      "Feature families that the extended model leaves out")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->group(kGroup);
  AddSetting(app, "--topics", settings.topics,
             "Number of topics; 0 for as many as papers bring, or else 50");
  AddSetting(
      app, "--refresh", settings.refresh, kRefreshNames,
      "Whether topics are refitted as the library grows, or only on request");
  AddCount(app, "--threads", threads, "Threads to compute on; 0 for all cores")
      ->check(CLI::Range(0, 1024))
      ->capture_default_str();
}

std::function<void(ModelSettings&)> GivenModelFlags(
    const CLI::App& app, const ModelSettings& parsed) {
  std::vector<std::function<void(ModelSettings&)>> setters;
  const auto keep = [&](const char* flag, auto field) {
    if (app.count(flag) == 0) return;
    setters.emplace_back(
        [field, value = parsed.*field](ModelSettings& settings) {
          settings.*field = value;
        });
  };
  keep("--model", &ModelSettings::model);
  keep("--mode", &ModelSettings::mode);
  keep("--q", &ModelSettings::q);
  keep("--window", &ModelSettings::window);
  keep("--lambda", &ModelSettings::lambda);
  keep("--rounds", &ModelSettings::rounds);
  keep("--move", &ModelSettings::move);
  keep("--topics", &ModelSettings::topics);
  keep("--refresh", &ModelSettings::refresh);
  keep("--sample", &ModelSettings::sample);
  keep("--postings", &ModelSettings::postings);
  keep("--without", &ModelSettings::without);
  return [setters](ModelSettings& settings) {
    for (const auto& set : setters) set(settings);
  };
}

}  // namespace citecast
