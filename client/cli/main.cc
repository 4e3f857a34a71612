// The command line of `citecast`. CLI11 is slow to compile, so every flag is
// declared here, and the commands take plain structs.

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/terminal.h"
#include "core/base/text.h"
#include "core/flags/count_flag.h"
#include "core/flags/model_flags.h"

namespace citecast {
namespace {

constexpr int kUsageError = 2;

// CLI11 reads "[1]" as a list that holds "1", but an id or a file name stays as
// spelled. A trailing NUL, which no argument can hold, hides the bracket until
// Unguard(). The result is in reverse, as CLI11 takes it.
std::vector<std::string> GuardBrackets(int argc, char** argv) {
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    std::string& argument = arguments.emplace_back(argv[i]);
    if (argument.ends_with(']')) argument.push_back('\0');
  }
  return arguments;
}

std::string Unguard(std::string argument) {
  if (argument.ends_with('\0')) argument.pop_back();
  return argument;
}

// The API cannot carry other text than UTF-8, and reads "" as no id at all.
template <typename T>
CLI::Option* AddId(CLI::App& app, const std::string& flag, T& value,
                   const std::string& help) {
  const auto check = [](const std::string& id) -> std::string {
    if (id.empty()) return "an id must not be empty";
    return IsUtf8(id) ? "" : "an id must be UTF-8";
  };
  return app.add_option(flag, value, help)
      ->type_name("ID")
      ->transform(Unguard)
      ->check(check);
}

template <typename T>
CLI::Option* AddText(CLI::App& app, const std::string& flag, T& text,
                     const std::string& help) {
  return app.add_option(flag, text, help)
      ->transform(Unguard)
      ->check([](const std::string& value) -> std::string {
        return IsUtf8(value) ? "" : "the text must be UTF-8";
      });
}

void AddFiles(CLI::App& app, std::vector<std::string>& files) {
  app.add_option("FILE", files,
                 "JSON Lines, plain or gzipped; - or none for standard input")
      ->type_name("")
      ->transform(Unguard);
}

void AddCreateCited(CLI::App& app, bool& create_cited) {
  app.add_flag(
      "--create-cited", create_cited,
      "Make unknown cited papers at once, instead of waiting for them");
}

void AddForce(CLI::App& app, bool& force) {
  app.add_flag(
      "--force", force,
      "Apply it even if it was sent before, or names what was removed");
}

CLI::Option* AddPath(CLI::App& app, const std::string& flag, std::string& path,
                     const std::string& help) {
  return app.add_option(flag, path, help)
      ->type_name("FILE")
      ->transform(Unguard);
}

void AddTimeout(CLI::App& app, absl::Duration& timeout) {
  const auto parse = [&timeout](const std::string& text) {
    if ((!absl::ParseDuration(text, &timeout) &&
         !absl::ParseDuration(text + "s", &timeout)) ||
        timeout < absl::ZeroDuration()) {
      throw CLI::ValidationError(
          "--timeout", Quoted(text) + " is not a time such as 30, 500ms or 2m");
    }
    if (timeout == absl::ZeroDuration()) timeout = absl::InfiniteDuration();
  };
  app.add_option_function<std::string>(
         "--timeout", parse,
         "How long a call may take; by default, or with 0, no limit")
      ->type_name("SECONDS")
      ->envname("CITECAST_TIMEOUT");
}

void AddFlags(CLI::App& app, GlobalOptions& options) {
  ClientOptions& client = options.client;
  app.add_option("--server", options.server, "The server's address")
      ->type_name("HOST:PORT")
      ->transform(Unguard)
      ->envname("CITECAST_SERVER")
      ->capture_default_str();
  app.add_flag("--json", options.json, "Print JSON instead of tables");
  AddPath(app, "--token-file", options.token_file,
          "Holds the token, which is otherwise $CITECAST_TOKEN")
      ->envname("CITECAST_TOKEN_FILE");
  // Were this flag unknown, the error would print the token that follows it.
  const auto refuse_token = [](const std::string& /*token*/) {
    throw CLI::ValidationError("--token",
                               "other users can read flags, so set "
                               "CITECAST_TOKEN or use --token-file");
  };
  app.add_option_function<std::string>("--token", refuse_token)->group("");
  app.add_flag("--tls", client.tls, "Use TLS; any --tls-* flag implies it")
      ->envname("CITECAST_TLS");
  AddPath(app, "--tls-ca", client.ca_file,
          "The server's authority, instead of the system's")
      ->envname("CITECAST_CA");
  AddPath(app, "--tls-cert", client.certificate_file,
          "The client's certificate, for mutual TLS")
      ->envname("CITECAST_CLIENT_CERT");
  AddPath(app, "--tls-key", client.key_file, "The key of that certificate")
      ->envname("CITECAST_CLIENT_KEY");
  app.add_flag("--insecure", client.allow_clear_token,
               "Send the token without TLS even beyond loopback")
      ->envname("CITECAST_ALLOW_CLEAR_TOKEN");
  AddTimeout(app, client.timeout);
}

void AddFlags(CLI::App& app, ImportOptions& options) {
  AddFiles(app, options.files);
  AddCount(app, "--build", options.build,
           "Take the first N citing papers as history, without learning");
  AddCount(app, "--train", options.train,
           "Learn from the next N citing papers in one update");
  AddCreateCited(app, options.create_cited);
  AddForce(app, options.force);
}

void AddFlags(CLI::App& app, CiteOptions& options) {
  AddId(app, "CITER", options.citer, "The citing paper, made if it is new")
      ->required();
  AddId(app, "CITED", options.cited, "The papers that it cites")->required();
  app.add_option("--time", options.time,
                 "When the citer appeared; a new one is otherwise dated now")
      ->type_name("TIME");
  AddCreateCited(app, options.create_cited);
  AddForce(app, options.force);
}

void AddFlags(CLI::App& app, RemoveOptions& options) {
  AddId(app, "ID", options.id, "The paper")->required();
  AddId(app, "--cited", options.cited,
        "Remove only its citation of this paper");
  AddForce(app, options.force);
}

void AddFlags(CLI::App& app, RankOptions& options) {
  AddCount(app, "--top", options.top,
           "How many rows (default 10, or every candidate)");
  AddText(app, "--title", options.title, "The citer's title");
  AddText(app, "--abstract", options.abstract, "The citer's abstract");
  AddText(app, "--author", options.authors,
          "The citer's authors, each in quotes")
      ->type_name("NAME");
  app.add_option("--topics", options.topics,
                 "The citer's topic proportions, in place of its text's")
      ->delimiter(',')
      ->type_name("A,B,C");
  AddId(app, "--like", options.like,
        "A stored paper that stands for the citer");
  AddId(app, "--reference", options.references,
        "Papers that the citer is known to cite");
  AddId(app, "--candidate", options.candidates, "Rank only these papers");
  AddId(app, "--exclude", options.exclude, "Leave out these papers");
  app.add_option("--since", options.since, "Only papers from this time on")
      ->type_name("TIME");
  app.add_option("--before", options.before, "Only papers before this time")
      ->type_name("TIME");
  AddCount(app, "--topic", options.topic,
           "Only papers whose largest topic is this one, counting from 0");
  app.add_flag("--explain", options.explain, "Give the reasons under each row");
  AddCount(app, "--min-sequence", options.min_sequence,
           "Wait until the library has reached this sequence number");
}

void AddFlags(CLI::App& app, WatchOptions& options) {
  AddFlags(app, options.rank);
  AddCount(app, "--count", options.count, "Stop after N rankings");
}

void AddFlags(CLI::App& app, ForecastOptions& options) {
  CLI::Option* ids = AddId(app, "ID", options.ids, "Only these papers");
  AddCount(app, "--days", options.days, "How far ahead (default 180)");
  AddCount(app, "--top", options.top, "How many papers (default 10)")
      ->excludes(ids);
  app.add_flag("--rising", options.rising,
               "List those whose share of citations should grow most")
      ->excludes(ids);
}

void AddFlags(CLI::App& app, SearchOptions& options) {
  AddText(app, "WORDS", options.words,
          "Words of the title, or authors' surnames")
      ->required();
  AddCount(app, "--top", options.top, "How many papers (default 10)");
}

void AddFlags(CLI::App& /*app*/, NoOptions& /*options*/) {}

void AddFlags(CLI::App& app, ModelOptions& options) {
  AddCount(app, "--updates", options.updates,
           "List the last N updates instead; 0 for all")
      ->expected(0, 1)
      ->default_str("20");
  AddText(app, "--head", options.head,
          "Show the head that knows this, such as title+authors")
      ->type_name("KNOWS")
      ->excludes("--updates");
}

void AddFlags(CLI::App& app, PaperOptions& options) {
  AddId(app, "ID", options.id, "Its id or an alias")->required();
}

void AddFlags(CLI::App& app, TopicsOptions& options) {
  AddCount(app, "NUMBER", options.number, "Show this topic in detail");
  AddCount(app, "--words", options.words, "How many words for each topic");
  AddCount(app, "--papers", options.papers,
           "How many leading papers for each topic");
}

void AddFlags(CLI::App& app, HistoryOptions& options) {
  AddId(app, "ID", options.id, "The paper")->required();
  AddCount(app, "--points", options.points,
           "Show each of the newest N updates, and only their citers");
  AddCount(app, "--movers", options.movers, "How many citers (default 10)");
}

void AddFlags(CLI::App& app, PropagationOptions& options) {
  CLI::Option* citer =
      AddId(app, "CITER", options.citer,
            "The citing paper; without it, the flow between topics");
  citer->needs(AddId(app, "CITED", options.cited, "The paper that it cites"));
  AddCount(app, "--top", options.top, "How many flows (default 20)")
      ->excludes(citer);
}

void AddFlags(CLI::App& app, DriftsOptions& options) {
  AddCount(app, "--top", options.top, "How many papers (default 10)");
}

void AddFlags(CLI::App& app, BackupOptions& options) {
  AddPath(app, "FILE", options.file, "Replaced only once the backup is whole")
      ->type_name("")
      ->required()
      ->check([](const std::string& file) -> std::string {
        return file == "-" ? "a backup cannot go to standard output" : "";
      });
}

void AddFlags(CLI::App& app, ExportOptions& options) {
  AddPath(
      app, "FILE", options.file,
      "Replaced only once the export is whole; - or none for standard output")
      ->type_name("");
}

void AddFlags(CLI::App& app, SkipOptions& options) {
  AddCount(app, "SEQUENCE", options.sequence, "The event that `status` names")
      ->required();
}

void AddFlags(CLI::App& app, EvaluateOptions& options) {
  EvaluationOptions& evaluation = options.evaluation;
  AddFiles(app, options.files);
  AddCount(app, "--build", evaluation.build,
           "Citing papers that only build the graph");
  AddCount(app, "--train", evaluation.train, "Citing papers for the first fit");
  AddCount(app, "--test", evaluation.test,
           "Citing papers that are scored, then learned from");
  AddCount(app, "--stride", evaluation.stride,
           "Score every Nth test paper, and learn from all")
      ->capture_default_str();
  app.add_flag("--calibration", evaluation.thorough,
               "Also measure calibration, and topics or a title alone");
  AddPath(app, "--out", options.out,
          "Write CSVs and plots there; implies --calibration")
      ->type_name("DIR")
      ->check([](const std::string& path) -> std::string {
        return path.empty() ? "the directory needs a name" : "";
      });
  AddModelFlags(app, evaluation.settings, options.threads);
}

void AddFlags(CLI::App& app, SimulationOptions& options) {
  AddCount(app, "--papers", options.papers, "How many papers")
      ->capture_default_str();
  AddCount(app, "--seed", options.seed, "The same seed gives the same library")
      ->capture_default_str();
  AddCount(app, "--topics", options.topics, "How many topics")
      ->capture_default_str();
  app.add_option("--references", options.references,
                 "The mean length of a reference list")
      ->type_name("MEAN")
      ->capture_default_str();
}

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
           "library.jsonl.gz --build 8000 --train 100");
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
