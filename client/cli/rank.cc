// The commands that show rankings: rank and watch.

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "proto/convert/time.h"

namespace citecast {
namespace {

absl::StatusOr<v1::Query> ToQuery(const RankOptions& options) {
  v1::Query query;
  query.set_top(options.top);
  query.set_title(options.title);
  query.set_abstract(options.abstract);
  query.mutable_authors()->Add(options.authors.begin(), options.authors.end());
  query.mutable_topics()->Add(options.topics.begin(), options.topics.end());
  query.set_like(options.like);
  query.mutable_references()->Add(options.references.begin(),
                                  options.references.end());
  query.mutable_candidates()->Add(options.candidates.begin(),
                                  options.candidates.end());
  query.mutable_exclude()->Add(options.exclude.begin(), options.exclude.end());
  if (options.since) {
    ASSIGN_OR_RETURN(const absl::Time time,
                     ParseTime("--since", *options.since));
    *query.mutable_since() = ToProto(time);
  }
  if (options.before) {
    ASSIGN_OR_RETURN(const absl::Time time,
                     ParseTime("--before", *options.before));
    *query.mutable_before() = ToProto(time);
  }
  if (options.topic) query.set_topic(*options.topic);
  query.set_explain(options.explain);
  query.set_min_sequence(options.min_sequence);
  return query;
}

std::string ReasonsText(const v1::RankedPaper& paper) {
  if (paper.reasons().empty()) return "";
  Table table("lrll");
  for (const v1::Reason& reason : paper.reasons()) {
    table.Add("    ", absl::StrFormat("%+.2f", reason.score()), reason.family(),
              reason.evidence());
    for (const v1::Witness& witness : reason.papers()) {
      table.Add("", "", "",
                absl::StrCat("  ", witness.id(), "  ", witness.title()));
    }
  }
  return table.ToString() + "\n";
}

std::string ToText(const v1::Ranking& ranking) {
  Table table("rrrlll");
  table.Add("Rank", "Probability", "Citations", "Date", "Id", "Title");
  for (const v1::RankedPaper& paper : ranking.papers()) {
    if (paper.unknown()) {
      table.Add("-", "-", "-", "-", paper.id(), "(not in the library)");
      continue;
    }
    table.Add(paper.rank(), absl::StrFormat("%#.4g", paper.probability()),
              paper.citations(), DateText(paper.time()), paper.id(),
              paper.title());
    table.AddBelow(ReasonsText(paper));
  }
  return absl::StrCat(
      ranking.papers().empty() ? "No papers to rank.\n" : table.ToString(),
      "Head ", Printable(ranking.head()), ", knowing ",
      Printable(ranking.knows()), ", model version ", ranking.model_version(),
      ", sequence ", ranking.sequence(), ".\n",
      ranking.untrained() ? kUntrainedNote : "");
}

// A message for each part of the query that the ranking could not use.
std::vector<std::string> Unused(const v1::Query& query,
                                const v1::Ranking& ranking) {
  const auto knows = [&ranking](const char* part) {
    return absl::StrContains(ranking.knows(), part);
  };
  // Text may serve through its topics alone, unless the query gives those.
  const bool text_used = knows("title") || knows("abstract") ||
                         (knows("topics") && query.topics().empty());
  std::vector<std::string> messages;
  if (!text_used && !(query.title().empty() && query.abstract().empty())) {
    messages.emplace_back(
        "the title and abstract were not used: the library has none of these "
        "words, or its model reads text only for topics and took none from it");
  }
  if (!knows("authors") && !query.authors().empty()) {
    messages.emplace_back(
        "the authors were not used: the library has none of them, or its model "
        "ignores authors");
  }
  if (!knows("references") && !query.references().empty()) {
    messages.emplace_back(
        "the references were not used: the library has none of them, or its "
        "model only leaves them out");
  }
  return messages;
}

// The first SIGINT or SIGTERM requests a stop, and a second one kills. Call it
// before any other thread starts, so that they all inherit the signal mask.
std::stop_token StopOnSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread([source, signals] {
    int signal = 0;
    sigwait(&signals, &signal);
    source.request_stop();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    pause();
  }).detach();
  return source.get_token();
}

}  // namespace

absl::Status RunRank(const GlobalOptions& global, const RankOptions& options) {
  ASSIGN_OR_RETURN(const v1::Query query, ToQuery(options));
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::Ranking ranking, client.Rank(query));
  for (const std::string& message : Unused(query, ranking)) Warn(message);
  return global.json ? PrintJson(ranking) : Print(ToText(ranking));
}

absl::Status RunWatch(const GlobalOptions& global,
                      const WatchOptions& options) {
  ASSIGN_OR_RETURN(const v1::Query query, ToQuery(options.rank));
  const std::stop_token stop = StopOnSignal();
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  absl::Status printed;
  uint64_t count = 0;
  std::vector<std::string> warned;
  const auto print = [&](const v1::Ranking& ranking) {
    if (auto unused = Unused(query, ranking); unused != warned) {
      warned = std::move(unused);
      for (const std::string& message : warned) Warn(message);
    }
    printed = global.json ? PrintJson(ranking) : Print(ToText(ranking) + "\n");
    return printed.ok() && ++count != options.count;
  };
  RETURN_IF_ERROR(client.Watch(query, print, stop));
  return printed;
}

}  // namespace citecast
