// The commands that show rankings: rank and watch.

#include <cstdint>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/draft.h"
#include "client/cli/filter.h"
#include "client/cli/messages.h"
#include "client/cli/ranking_text.h"
#include "client/cli/signals.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "core/base/status_macros.h"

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
  RETURN_IF_ERROR(SetFilter(options.filter, query));
  query.set_explain(options.explain);
  query.set_min_sequence(options.min_sequence);
  return query;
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

// A query, with the bibliography whose ids it has among its references.
struct Question {
  v1::Query query;
  std::vector<BibEntry> bibliography;
};

absl::StatusOr<Question> ReadQuestion(const RankOptions& options) {
  if (options.draft == "-" && options.bib == "-") {
    return absl::InvalidArgumentError(
        "--draft and --bib cannot both be standard input");
  }
  Question question;
  ASSIGN_OR_RETURN(question.query, ToQuery(options));
  if (options.draft) {
    ASSIGN_OR_RETURN(*question.query.mutable_abstract(),
                     ReadDraft(*options.draft, options.encoding));
  }
  if (options.bib) {
    ASSIGN_OR_RETURN(question.bibliography,
                     ReadBibliography(*options.bib, options.encoding));
  }
  for (const BibEntry& entry : question.bibliography) {
    question.query.mutable_references()->Add(entry.ids.begin(),
                                             entry.ids.end());
  }
  return question;
}

absl::Status ReportCoverage(const Client& client, const Question& question) {
  if (question.bibliography.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string coverage,
                   BibliographyCoverage(client, question.bibliography,
                                        question.query.min_sequence()));
  Warn(coverage);
  return absl::OkStatus();
}

}  // namespace

absl::Status RunRank(const GlobalOptions& global, const RankOptions& options) {
  if (options.format != RankFormat::kTable &&
      (global.json || options.explain)) {
    return absl::InvalidArgumentError(
        "CSV and BibTeX go with neither --json nor --explain");
  }
  ASSIGN_OR_RETURN(const Question question, ReadQuestion(options));
  const v1::Query& query = question.query;
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  RETURN_IF_ERROR(ReportCoverage(client, question));
  ASSIGN_OR_RETURN(const v1::Ranking ranking, client.Rank(query));
  for (const std::string& message : Unused(query, ranking)) Warn(message);
  if (global.json) return PrintJson(ranking);
  if (options.format == RankFormat::kTable) return Print(RankingTable(ranking));
  if (ranking.untrained()) Warn(absl::StripSuffix(kUntrainedNote, "\n"));
  return options.format == RankFormat::kCsv
             ? Print(RankingCsv(ranking))
             : PrintRankingBibtex(client, ranking);
}

absl::Status RunWatch(const GlobalOptions& global,
                      const WatchOptions& options) {
  ASSIGN_OR_RETURN(const Question question, ReadQuestion(options.rank));
  const v1::Query& query = question.query;
  const std::stop_token stop = StopOnSignal();
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  RETURN_IF_ERROR(ReportCoverage(client, question));
  absl::Status printed;
  uint64_t count = 0;
  std::vector<std::string> warned;
  const auto print = [&](const v1::Ranking& ranking) {
    if (auto unused = Unused(query, ranking); unused != warned) {
      warned = std::move(unused);
      for (const std::string& message : warned) Warn(message);
    }
    printed =
        global.json ? PrintJson(ranking) : Print(RankingTable(ranking) + "\n");
    return printed.ok() && ++count != options.count;
  };
  RETURN_IF_ERROR(client.Watch(query, print, stop));
  return printed;
}

}  // namespace citecast
