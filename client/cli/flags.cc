#include "client/cli/flags.h"

#include <cstddef>
#include <string>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/time/time.h"
#include "client/cli/terminal.h"
#include "core/base/text.h"
#include "core/flags/count_flag.h"
#include "core/flags/model_flags.h"

namespace citecast {
namespace {

// CLI11 reads "[1]" as a list that holds "1". A trailing NUL, which no argument
// can hold, hides the bracket from GuardBrackets() until here.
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

void AddEncoding(CLI::App& app, std::string& encoding) {
  app.add_option("--encoding", encoding,
                 "Of files that are not UTF-8 and have no byte order mark, "
                 "such as windows-1252")
      ->type_name("NAME");
}

void AddInput(CLI::App& app, InputOptions& input) {
  app.add_option("FILE", input.files,
                 "Files or folders, plain or compressed; - or none for "
                 "standard input")
      ->type_name("")
      ->transform(Unguard);
  ReadOptions& read = input.read;
  AddEncoding(app, read.encoding);
  const auto set_order = [&read](const std::string& order) {
    if (order != "dmy" && order != "mdy") {
      throw CLI::ValidationError("--dates",
                                 Quoted(order) + " is neither dmy nor mdy");
    }
    read.date_order =
        order == "dmy" ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
  };
  app.add_option_function<std::string>(
         "--dates", set_order, "Whether 03/04/2001 has its day or month first")
      ->type_name("dmy|mdy");
  const auto set_columns = [&read](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const size_t equals = pair.find('=');
      if (equals == 0 || equals == std::string::npos) {
        throw CLI::ValidationError("--column",
                                   Quoted(pair) + " is not FIELD=HEADING");
      }
      read.columns[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
  };
  app.add_option_function<std::vector<std::string>>(
         "--column", set_columns,
         "The heading of a field's column, such as id=Key; may be repeated")
      ->type_name("FIELD=HEADING")
      ->allow_extra_args(false)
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

template <typename T>
CLI::Option* AddPath(CLI::App& app, const std::string& flag, T& path,
                     const std::string& help) {
  return app.add_option(flag, path, help)
      ->type_name("FILE")
      ->transform(Unguard);
}

// A bare number is seconds.
absl::Duration ToDuration(const std::string& flag, const std::string& text) {
  absl::Duration duration;
  if ((!absl::ParseDuration(text, &duration) &&
       !absl::ParseDuration(text + "s", &duration)) ||
      duration < absl::ZeroDuration()) {
    throw CLI::ValidationError(
        flag, Quoted(text) + " is not a time such as 30, 500ms or 2m");
  }
  return duration;
}

// Were this flag unknown, the error would print the secret that follows it.
void RefuseSecret(CLI::App& app, const std::string& flag,
                  const std::string& remedy) {
  const auto refuse = [flag, remedy](const std::string& /*secret*/) {
    throw CLI::ValidationError(flag,
                               "other users can read flags, so " + remedy);
  };
  app.add_option_function<std::string>(flag, refuse)->group("");
}

void AddTimeout(CLI::App& app, absl::Duration& timeout) {
  const auto parse = [&timeout](const std::string& text) {
    timeout = ToDuration("--timeout", text);
    if (timeout == absl::ZeroDuration()) timeout = absl::InfiniteDuration();
  };
  app.add_option_function<std::string>(
         "--timeout", parse,
         "How long a call may take; by default, or with 0, no limit")
      ->type_name("SECONDS")
      ->envname("CITECAST_TIMEOUT");
}

void AddFilter(CLI::App& app, FilterOptions& filter) {
  app.add_option("--since", filter.since, "Only papers from this time on")
      ->type_name("TIME");
  app.add_option("--before", filter.before, "Only papers before this time")
      ->type_name("TIME");
  AddCount(app, "--topic", filter.topic,
           "Only papers whose largest topic is this one, counting from 0");
}

void AddQuery(CLI::App& app, RankOptions& options) {
  AddCount(app, "--top", options.top,
           "How many rows (default 10, or every candidate)");
  AddText(app, "--title", options.title, "The citer's title");
  AddText(app, "--abstract", options.abstract, "The citer's abstract");
  AddPath(app, "--draft", options.draft,
          "Plain text to take as the abstract; - for standard input")
      ->excludes("--abstract");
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
  AddPath(app, "--bib", options.bib,
          "BibTeX whose DOIs and arXiv ids the citer is known to cite");
  AddEncoding(app, options.encoding);
  AddId(app, "--candidate", options.candidates, "Rank only these papers");
  AddId(app, "--exclude", options.exclude, "Leave out these papers");
  AddFilter(app, options.filter);
  app.add_flag("--explain", options.explain, "Give the reasons under each row");
  AddCount(app, "--min-sequence", options.min_sequence,
           "Wait until the library has reached this sequence number");
}

}  // namespace

std::vector<std::string> GuardBrackets(int argc, char** argv) {
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    std::string& argument = arguments.emplace_back(argv[i]);
    if (argument.ends_with(']')) argument.push_back('\0');
  }
  return arguments;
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
  RefuseSecret(app, "--token", "set CITECAST_TOKEN or use --token-file");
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
  AddInput(app, options.input);
  AddCount(app, "--build", options.build,
           "Take the first N citing papers as history, without learning");
  AddCount(app, "--train", options.train,
           "Learn from the next N citing papers in one update");
  app.add_flag("--dry-run", options.dry_run,
               "Print the summary alone; needs no server");
  AddCreateCited(app, options.create_cited);
  AddForce(app, options.force);
}

void AddFlags(CLI::App& app, ConvertOptions& options) {
  AddInput(app, options.input);
}

void AddFlags(CLI::App& app, FollowOptions& options) {
  constexpr uint32_t kMaxWindowDays = 36'500;
  app.add_option("SOURCE", "openalex")
      ->required()
      ->check([](const std::string& source) -> std::string {
        return source == "openalex" ? "" : "the only source is openalex";
      });
  AddText(app, "--filter", options.filter,
          "Which works, in OpenAlex's filter syntax")
      ->required();
  app.add_flag("--once", options.once, "Stop after the backfill, or one poll");
  const auto set_interval = [&options](const std::string& text) {
    options.interval = ToDuration("--interval", text);
    if (options.interval == absl::ZeroDuration() ||
        options.interval == absl::InfiniteDuration()) {
      throw CLI::ValidationError("--interval", "it must be finite and over 0");
    }
  };
  app.add_option_function<std::string>("--interval", set_interval,
                                       "The wait between polls (default 6h)")
      ->type_name("TIME")
      ->excludes("--once");
  AddCount(app, "--window", options.window_days,
           "How many days of publication dates a poll goes back")
      ->check(CLI::Range(uint32_t{0}, kMaxWindowDays).description(""))
      ->capture_default_str();
  AddPath(app, "--state", options.state,
          "Keeps the position; by default under ~/.local/state/citecast")
      ->type_name("DIR");
  AddPath(app, "--api-key-file", options.key_file,
          "Holds the key, which is otherwise $OPENALEX_API_KEY");
  RefuseSecret(app, "--api-key", "set OPENALEX_API_KEY or use --api-key-file");
  AddText(app, "--api-url", options.api_url, "Where OpenAlex is")
      ->type_name("URL")
      ->capture_default_str();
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
  AddQuery(app, options);
  const auto set_format = [&options](const std::string& name) {
    if (name == "csv") {
      options.format = RankFormat::kCsv;
    } else if (name == "bibtex") {
      options.format = RankFormat::kBibtex;
    } else if (name != "table") {
      throw CLI::ValidationError("--format",
                                 Quoted(name) + " is not table, csv or bibtex");
    }
  };
  app.add_option_function<std::string>("--format", set_format,
                                       "How to print it (default table)")
      ->type_name("table|csv|bibtex");
  app.add_flag_callback(
         "--csv", [set_format] { set_format("csv"); }, "Short for --format csv")
      ->excludes("--format");
  app.add_flag_callback(
         "--bibtex", [set_format] { set_format("bibtex"); },
         "Short for --format bibtex")
      ->excludes("--format", "--csv");
}

void AddFlags(CLI::App& app, WatchOptions& options) {
  AddQuery(app, options.rank);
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
  AddFilter(app, options.filter);
  ids->excludes("--since", "--before", "--topic");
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
  AddInput(app, options.input);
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
  app.add_flag("--no-topics", options.hide_topics,
               "Leave the topics to be learned from the text");
  app.add_option("--references", options.references,
                 "The mean length of a reference list")
      ->type_name("MEAN")
      ->capture_default_str();
}

}  // namespace citecast
