// The commands of `citecast`, with their help and exit status.

#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <string>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/flags.h"
#include "client/cli/terminal.h"

namespace citecast {
namespace {

constexpr int kUsageError = 2;

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "citecast " CITECAST_VERSION);
    AddFlags(app_, global_);
    app_.fallthrough();
    app_.require_subcommand(0, 1);
    app_.footer(
        "Example:\n  citecast simulate --papers 5000 | citecast import && "
        "citecast rank");
  }

  template <typename Options>
  void Add(const std::string& name,
           absl::Status (*run)(const GlobalOptions&, const Options&),
           const std::string& summary, const std::string& example) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app_.add_subcommand(name, summary);
    AddFlags(command, *options);
    command.footer(absl::StrCat(
        "--server, --json and the other flags in `citecast --help` go "
        "before or after any command.\n\nExample:\n  citecast ",
        name, " ", example));
    command.callback(
        [this, run, options] { status_ = run(global_, *options); });
  }

  // Returns the exit status.
  int Run(int argc, char** argv) {
    try {
      app_.parse(GuardBrackets(argc, argv));
    } catch (const CLI::Success& help_or_version) {
      return app_.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
      Warn(absl::StrCat(error.what(), " (see --help)"));
      return kUsageError;
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return kUsageError;
    }
    if (status_.ok() || IsClosedPipe(status_)) return EXIT_SUCCESS;
    Warn(Explain(status_, global_));
    return EXIT_FAILURE;
  }

 private:
  CLI::App app_{"Says which papers will be cited next.", "citecast"};
  GlobalOptions global_;
  absl::Status status_;
};

int Main(int argc, char** argv) {
  CommandLine line;
  line.Add("import", RunImport,
           "Send papers and citations, and wait until they are applied",
           "papers.csv citations.csv");
  line.Add("convert", RunConvert,
           "Print files as JSON Lines in time order; needs no server",
           "savedrecs.txt > library.jsonl");
  line.Add("follow", RunFollow,
           "Fetch a field from OpenAlex, and keep it up to date",
           "openalex --filter primary_topic.subfield.id:3106");
  line.Add("cite", RunCite, "Record that a paper cites others",
           "new-paper hep-th/9711200 hep-th/9802150 --time 2003-05-01");
  line.Add("remove", RunRemove, "Take out a paper, or one of its citations",
           "new-paper --cited hep-th/9711200");
  line.Add("rank", RunRank, "List the papers most likely to be cited next",
           "--top 20 --title 'Black hole entropy' --since 2000");
  line.Add("watch", RunWatch, "Print the ranking now and whenever it changes",
           "--top 5 --json");
  line.Add("forecast", RunForecast, "Say how many citations papers can expect",
           "--days 365 --rising");
  line.Add("search", RunSearch, "Find papers by title words or authors",
           "maldacena large limit");
  line.Add("status", RunStatus, "Count what the library holds",
           "--server 127.0.0.1:50051");
  line.Add("model", RunModel, "Show the coefficients, or recent updates",
           "--updates 5");
  line.Add("paper", RunPaper, "Show one paper and its link statistics",
           "hep-th/9711200");
  line.Add("topics", RunTopics, "List the topics, or show one in detail",
           "12 --papers 5");
  line.Add("history", RunHistory,
           "Show how a paper's topics have drifted, and who moved them",
           "hep-th/9711200");
  line.Add("propagation", RunPropagation,
           "Show one citation's pull, or the flow between topics",
           "hep-th/9802150 hep-th/9711200");
  line.Add("drifts", RunDrifts,
           "List the papers whose topics have drifted furthest", "--top 20");
  line.Add("update", RunUpdate,
           "Learn now from the citations that have accumulated", "--json");
  line.Add("refresh-topics", RunRefreshTopics,
           "Fit the topics anew from the text", "--json");
  line.Add("backup", RunBackup,
           "Save the library and its model, for citecast-server --restore",
           "library.backup");
  line.Add("export", RunExport,
           "Write the papers and their references as JSON Lines",
           "library.jsonl");
  line.Add("skip", RunSkip, "Give up an event that keeps crashing the server",
           "1234");
  line.Add("evaluate", RunEvaluate,
           "Measure the model on a library; needs no server",
           "library.jsonl.gz --build 8000 --train 100 --test 2400");
  line.Add("simulate", RunSimulate,
           "Print a synthetic library as JSON Lines; needs no server",
           "--papers 10000 --seed 1 > library.jsonl");
  return line.Run(argc, argv);
}

}  // namespace
}  // namespace citecast

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  std::signal(SIGPIPE, SIG_IGN);  // Print() reports it instead.
  try {
    return citecast::Main(argc, argv);
  } catch (const std::exception& error) {
    citecast::Warn(error.what());
    return EXIT_FAILURE;
  }
}
