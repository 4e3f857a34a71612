// The flags of each command. CLI11 is slow to compile, so they are all declared
// in one place, and the commands take plain structs.

#ifndef CITECAST_CLIENT_CLI_FLAGS_H_
#define CITECAST_CLIENT_CLI_FLAGS_H_

#include <string>
#include <vector>

#include "CLI/App.hpp"
#include "client/cli/commands.h"

namespace citecast {

// The arguments as CLI::App::parse() must get them for these flags: in reverse,
// and guarded so that an id or a file name such as "[1]" stays as spelled.
std::vector<std::string> GuardBrackets(int argc, char** argv);

void AddFlags(CLI::App& app, GlobalOptions& options);
void AddFlags(CLI::App& app, ImportOptions& options);
void AddFlags(CLI::App& app, ConvertOptions& options);
void AddFlags(CLI::App& app, FollowOptions& options);
void AddFlags(CLI::App& app, CiteOptions& options);
void AddFlags(CLI::App& app, RemoveOptions& options);
void AddFlags(CLI::App& app, RankOptions& options);
void AddFlags(CLI::App& app, WatchOptions& options);
void AddFlags(CLI::App& app, ForecastOptions& options);
void AddFlags(CLI::App& app, SearchOptions& options);
void AddFlags(CLI::App& app, NoOptions& options);
void AddFlags(CLI::App& app, ModelOptions& options);
void AddFlags(CLI::App& app, PaperOptions& options);
void AddFlags(CLI::App& app, TopicsOptions& options);
void AddFlags(CLI::App& app, HistoryOptions& options);
void AddFlags(CLI::App& app, PropagationOptions& options);
void AddFlags(CLI::App& app, DriftsOptions& options);
void AddFlags(CLI::App& app, BackupOptions& options);
void AddFlags(CLI::App& app, ExportOptions& options);
void AddFlags(CLI::App& app, SkipOptions& options);
void AddFlags(CLI::App& app, EvaluateOptions& options);
void AddFlags(CLI::App& app, SimulationOptions& options);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_FLAGS_H_
