// The commands about how topics move: history, propagation and drifts.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/cli/topic_names.h"
#include "client/client.h"
#include "core/base/status_macros.h"
#include "core/base/top.h"

namespace citecast {
namespace {

constexpr int kUsualRows = 12;
constexpr size_t kTopicsFollowed = 4;
constexpr const char* kNothingMoved =
    "No citation has moved topics yet. That takes topics, and an update after "
    "the first\nin full or approximate mode.\n";

std::vector<float> ByTopic(
    const google::protobuf::RepeatedPtrField<v1::TopicShare>& shares,
    const TopicNames& names) {
  std::vector<float> dense(names.size());
  for (const v1::TopicShare& share : shares) {
    if (share.topic() < dense.size()) dense[share.topic()] = share.share();
  }
  return dense;
}

// The topics that changed most, at `rows` points from the first to the last.
std::string PointsText(const v1::GetTopicHistoryResponse& history, int rows,
                       const TopicNames& names) {
  const std::vector<float> own = ByTopic(history.own(), names);
  const std::vector<float> current = ByTopic(history.current(), names);
  Top<size_t> changed(kTopicsFollowed);
  for (size_t k = 0; k < names.size(); ++k)
    changed.Offer(std::abs(current[k] - own[k]), k);
  const std::vector<size_t> topics = changed.Take();

  Table table("rlr" + std::string(topics.size(), 'r'));
  std::vector<std::string> cells = {"Update", "Date", "Citations"};
  for (const size_t k : topics) cells.push_back(names.Of(k, 2));
  table.AddRow(cells);
  const int points = history.points_size();
  for (int row = 0; row < rows; ++row) {
    const v1::TopicPoint& point =
        history.points(row * (points - 1) / std::max(rows - 1, 1));
    cells = {absl::StrCat(point.update()), DateText(point.library_time()),
             absl::StrCat(point.citations())};
    const std::vector<float> shares = ByTopic(point.topics(), names);
    for (const size_t k : topics) cells.push_back(Percent(shares[k]));
    table.AddRow(cells);
  }
  return absl::StrCat("\nThe topics that changed most, after ",
                      rows < points ? absl::StrCat(rows, " of ") : "",
                      Counted(points, "update"), " in which it was cited:\n",
                      table.ToString());
}

std::string MoversText(const v1::GetTopicHistoryResponse& history,
                       const TopicNames& names) {
  if (history.movers().empty()) return "";
  Table table("rrlll");
  table.Add("Influence", "Update", "Direction", "Id", "Title");
  for (const v1::Mover& mover : history.movers()) {
    table.Add(absl::StrFormat("%.4f", mover.influence()), mover.update(),
              absl::StrCat(mover.away() ? "away from " : "toward ",
                           names.Of(mover.topic())),
              mover.id(), mover.title());
  }
  return "\nThe citers that moved it most:\n" + table.ToString();
}

std::string HistoryText(const v1::GetTopicHistoryResponse& history,
                        bool every_point, const TopicNames& names) {
  Table facts("ll");
  facts.Add("Id", history.id());
  if (!history.title().empty()) facts.Add("Title", history.title());
  facts.Add("Topics", SourceText(history.source()));
  const std::string text =
      facts.ToString() + OwnAndCurrentText(ByTopic(history.own(), names),
                                           ByTopic(history.current(), names),
                                           names);
  const int points = history.points_size();
  if (points == 0)
    return text + "\nNo citation of it has moved its topics yet.\n";
  return absl::StrCat(
      text,
      PointsText(history, every_point ? points : std::min(points, kUsualRows),
                 names),
      MoversText(history, names));
}

std::string PullText(const v1::GetTopicPropagationResponse& response,
                     const TopicNames& names) {
  // The topics that the citer lacks all get the same pull, and share a row.
  const auto& pulls = response.pull();
  Table table("lr");
  table.Add("Topic", "Pull");
  for (auto pull = pulls.begin(); pull != pulls.end();) {
    const auto alike =
        std::count_if(pull, pulls.end(), [&](const v1::TopicShare& other) {
          return other.share() == pull->share();
        });
    const auto count = alike > 3 ? alike : 1;
    table.Add(count > 1 ? absl::StrCat("each of ", count, " others")
                        : names.Of(pull->topic()),
              absl::StrFormat("%+.5f", pull->share()));
    pull += count;
  }
  return absl::StrFormat("Learned from in update %d, with strength %.3f.\n\n%s",
                         response.update(), response.strength(),
                         table.ToString());
}

std::string FlowsText(const v1::GetTopicPropagationResponse& response,
                      const TopicNames& names) {
  if (response.flows().empty()) return kNothingMoved;
  Table table("rll");
  table.Add("Pull", "On papers of", "Toward");
  for (const v1::Flow& flow : response.flows()) {
    table.Add(absl::StrFormat("%.3f", flow.amount()),
              names.Of(flow.cited_topic()), names.Of(flow.citing_topic()));
  }
  return table.ToString();
}

std::string DriftsText(const v1::ListDriftsResponse& list,
                       const TopicNames& names) {
  if (list.drifts().empty()) return kNothingMoved;
  Table table("rrllll");
  table.Add("Drift", "Citations", "From", "To", "Id", "Title");
  for (const v1::Drift& drift : list.drifts()) {
    table.Add(Percent(drift.distance()), drift.citations(),
              names.Of(drift.from_topic(), 2), names.Of(drift.to_topic(), 2),
              drift.id(), drift.title());
  }
  return table.ToString();
}

}  // namespace

absl::Status RunHistory(const GlobalOptions& global,
                        const HistoryOptions& options) {
  v1::GetTopicHistoryRequest request;
  request.set_id(options.id);
  request.set_points(options.points);
  request.set_movers(options.movers);
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::GetTopicHistoryResponse history,
                   client.GetTopicHistory(request));
  if (global.json) return PrintJson(history);
  ASSIGN_OR_RETURN(const TopicNames names, TopicNames::Fetch(client));
  return Print(HistoryText(history, options.points > 0, names));
}

absl::Status RunPropagation(const GlobalOptions& global,
                            const PropagationOptions& options) {
  v1::GetTopicPropagationRequest request;
  request.set_citer(options.citer);
  request.set_cited(options.cited);
  request.set_flows(options.top);
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::GetTopicPropagationResponse response,
                   client.GetTopicPropagation(request));
  if (global.json) return PrintJson(response);
  ASSIGN_OR_RETURN(const TopicNames names, TopicNames::Fetch(client));
  return Print(options.citer.empty() ? FlowsText(response, names)
                                     : PullText(response, names));
}

absl::Status RunDrifts(const GlobalOptions& global,
                       const DriftsOptions& options) {
  v1::ListDriftsRequest request;
  request.set_top(options.top);
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::ListDriftsResponse list,
                   client.ListDrifts(request));
  if (global.json) return PrintJson(list);
  ASSIGN_OR_RETURN(const TopicNames names, TopicNames::Fetch(client));
  return Print(DriftsText(list, names));
}

}  // namespace citecast
