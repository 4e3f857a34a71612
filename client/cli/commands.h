// The commands of `citecast`. flags.cc says what each option means.

#ifndef CITECAST_CLIENT_CLI_COMMANDS_H_
#define CITECAST_CLIENT_CLI_COMMANDS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "client/formats/record.h"
#include "client/options.h"
#include "core/evaluation/evaluate.h"
#include "core/simulation/simulator.h"

namespace citecast {

struct GlobalOptions {
  std::string server = "127.0.0.1:50051";
  std::string token_file;
  ClientOptions client;  // Connect() adds the token.
  bool json = false;
};

struct InputOptions {
  std::vector<std::string> files = {"-"};
  ReadOptions read;
};

struct ImportOptions {
  InputOptions input;
  std::optional<uint64_t> build;
  std::optional<uint64_t> train;
  bool dry_run = false;
  bool create_cited = false;
  bool force = false;
};
absl::Status RunImport(const GlobalOptions& global,
                       const ImportOptions& options);

struct ConvertOptions {
  InputOptions input;
};
absl::Status RunConvert(const GlobalOptions& global,
                        const ConvertOptions& options);

struct FollowOptions {
  std::string filter;
  std::string api_url = "https://api.openalex.org";
  std::string key_file;
  std::string state;
  uint32_t window_days = 90;
  absl::Duration interval = absl::Hours(6);
  bool once = false;
};
absl::Status RunFollow(const GlobalOptions& global,
                       const FollowOptions& options);

struct CiteOptions {
  std::string citer;
  std::vector<std::string> cited;
  std::optional<std::string> time;
  bool create_cited = false;
  bool force = false;
};
absl::Status RunCite(const GlobalOptions& global, const CiteOptions& options);

struct RemoveOptions {
  std::string id;
  std::string cited;
  bool force = false;
};
absl::Status RunRemove(const GlobalOptions& global,
                       const RemoveOptions& options);

struct FilterOptions {
  std::optional<std::string> since;
  std::optional<std::string> before;
  std::optional<uint32_t> topic;
};

enum class RankFormat { kTable, kCsv, kBibtex };

struct RankOptions {
  uint32_t top = 0;
  std::string title;
  std::string abstract;
  std::vector<std::string> authors;
  std::vector<float> topics;
  std::string like;
  std::vector<std::string> references;
  std::vector<std::string> candidates;
  std::vector<std::string> exclude;
  FilterOptions filter;
  bool explain = false;
  uint64_t min_sequence = 0;
  std::optional<std::string> draft;
  std::optional<std::string> bib;
  std::string encoding;
  RankFormat format = RankFormat::kTable;  // Not for watch.
};
absl::Status RunRank(const GlobalOptions& global, const RankOptions& options);

struct WatchOptions {
  RankOptions rank;
  uint64_t count = 0;
};
absl::Status RunWatch(const GlobalOptions& global, const WatchOptions& options);

struct ForecastOptions {
  std::vector<std::string> ids;
  uint32_t days = 0;
  uint32_t top = 0;
  bool rising = false;
  FilterOptions filter;
};
absl::Status RunForecast(const GlobalOptions& global,
                         const ForecastOptions& options);

struct SearchOptions {
  std::vector<std::string> words;
  uint32_t top = 0;
};
absl::Status RunSearch(const GlobalOptions& global,
                       const SearchOptions& options);

struct NoOptions {};
absl::Status RunStatus(const GlobalOptions& global, const NoOptions& options);
absl::Status RunUpdate(const GlobalOptions& global, const NoOptions& options);

struct ModelOptions {
  std::optional<uint32_t> updates;
  std::string head;
};
absl::Status RunModel(const GlobalOptions& global, const ModelOptions& options);

struct PaperOptions {
  std::string id;
};
absl::Status RunPaper(const GlobalOptions& global, const PaperOptions& options);

struct TopicsOptions {
  std::optional<uint32_t> number;
  uint32_t words = 0;
  uint32_t papers = 0;
};
absl::Status RunTopics(const GlobalOptions& global,
                       const TopicsOptions& options);
absl::Status RunRefreshTopics(const GlobalOptions& global,
                              const NoOptions& options);

struct HistoryOptions {
  std::string id;
  uint32_t points = 0;
  uint32_t movers = 0;
};
absl::Status RunHistory(const GlobalOptions& global,
                        const HistoryOptions& options);

struct PropagationOptions {
  std::string citer;
  std::string cited;
  uint32_t top = 0;
};
absl::Status RunPropagation(const GlobalOptions& global,
                            const PropagationOptions& options);

struct DriftsOptions {
  uint32_t top = 0;
};
absl::Status RunDrifts(const GlobalOptions& global,
                       const DriftsOptions& options);

struct BackupOptions {
  std::string file;
};
absl::Status RunBackup(const GlobalOptions& global,
                       const BackupOptions& options);

struct ExportOptions {
  std::string file = "-";
};
absl::Status RunExport(const GlobalOptions& global,
                       const ExportOptions& options);

struct SkipOptions {
  uint64_t sequence = 0;
};
absl::Status RunSkip(const GlobalOptions& global, const SkipOptions& options);

struct EvaluateOptions {
  InputOptions input;
  EvaluationOptions evaluation;
  int threads = 0;
  std::string out;
};
absl::Status RunEvaluate(const GlobalOptions& global,
                         const EvaluateOptions& options);

absl::Status RunSimulate(const GlobalOptions& global,
                         const SimulationOptions& options);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_COMMANDS_H_
