// The commands about the topics themselves: topics and refresh-topics.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/cli/topic_names.h"
#include "client/client.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr int kTrendWidth = 12;
constexpr size_t kBarWidth = 40;
constexpr const char* kNoTopics =
    "The library has no topics yet. They are fitted once 200 papers have text, "
    "or by\n`citecast refresh-topics`.\n";

std::string MonthText(const google::protobuf::Timestamp& time) {
  const std::string date = DateText(time);
  return date.substr(0, date.rfind('-'));
}

// Of `most`, in `steps` steps.
size_t Level(float value, float most, size_t steps) {
  return most > 0 ? std::lround(value / most * static_cast<float>(steps)) : 0;
}

// From zero to the topic's own peak.
std::string Trend(const v1::Topic& topic) {
  constexpr std::array kBlocks = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const int periods = topic.shares_size();
  const int width = std::min(periods, kTrendWidth);
  std::vector<float> means;
  float peak = 0;
  for (int i = 0; i < width; ++i) {
    const auto first = topic.shares().begin() + i * periods / width;
    const auto last = topic.shares().begin() + (i + 1) * periods / width;
    means.push_back(std::accumulate(first, last, 0.0F) /
                    static_cast<float>(last - first));
    peak = std::max(peak, means.back());
  }
  std::string trend;
  for (const float mean : means)
    trend += kBlocks[Level(mean, peak, kBlocks.size() - 1)];
  return trend;
}

std::string WordsText(const v1::Topic& topic) {
  return topic.words().empty() ? "(no words: too little text)"
                               : absl::StrJoin(topic.words(), " ");
}

std::string ListText(const v1::ListTopicsResponse& list) {
  if (list.topics().empty()) return kNoTopics;
  Table table("rrll");
  table.Add("Topic", "Share", "Trend", "Words, and leading papers");
  for (const v1::Topic& topic : list.topics()) {
    table.Add(topic.number(), Percent(topic.share()), Trend(topic),
              WordsText(topic));
    for (const v1::TopicPaper& paper : topic.papers()) {
      table.Add("", "", "",
                absl::StrCat("  ", paper.id(), "  ", paper.title()));
    }
  }
  if (list.periods().empty()) return table.ToString();
  return absl::StrCat(table.ToString(), "Trends start in ",
                      MonthText(list.periods(0)),
                      ", and each is scaled to its own peak.\n");
}

std::string DetailText(const v1::ListTopicsResponse& list) {
  const v1::Topic& topic = list.topics(0);
  Table facts("ll");
  facts.Add("Topic", topic.number());
  facts.Add("Share", Percent(topic.share()));
  facts.Add("Words", WordsText(topic));

  Table papers("rrll");
  papers.Add("Share", "Citations", "Id", "Title");
  for (const v1::TopicPaper& paper : topic.papers()) {
    papers.Add(Percent(paper.share()), paper.citations(), paper.id(),
               paper.title());
  }

  Table periods("lrl");
  periods.Add("From", "Share");
  float peak = 0;
  for (const float share : topic.shares()) peak = std::max(peak, share);
  for (int i = 0; i < list.periods_size(); ++i) {
    periods.Add(MonthText(list.periods(i)), Percent(topic.shares(i)),
                std::string(Level(topic.shares(i), peak, kBarWidth), '#'));
  }
  return absl::StrCat(facts.ToString(), "\n", papers.ToString(), "\n",
                      periods.ToString());
}

v1::ListTopicsRequest ToRequest(const TopicsOptions& options, bool json) {
  v1::ListTopicsRequest request;
  if (!json) {
    request.set_words(options.number ? 20 : 7);
    request.set_papers(options.number ? 10 : 1);
  }
  if (options.words > 0) request.set_words(options.words);
  if (options.papers > 0) request.set_papers(options.papers);
  return request;
}

}  // namespace

absl::Status RunTopics(const GlobalOptions& global,
                       const TopicsOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(v1::ListTopicsResponse list,
                   client.ListTopics(ToRequest(options, global.json)));
  if (!options.number)
    return global.json ? PrintJson(list) : Print(ListText(list));

  if (*options.number >= static_cast<uint32_t>(list.topics_size())) {
    return absl::NotFoundError(absl::StrCat(
        "there is no topic ", *options.number, ": the library has ",
        Counted(list.topics_size(), "topic"), ", numbered from 0"));
  }
  list.mutable_topics()->SwapElements(0, static_cast<int>(*options.number));
  list.mutable_topics()->DeleteSubrange(1, list.topics_size() - 1);
  return global.json ? PrintJson(list) : Print(DetailText(list));
}

absl::Status RunRefreshTopics(const GlobalOptions& global,
                              const NoOptions& /*options*/) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::RefreshTopicsResponse response,
                   client.RefreshTopics());
  if (global.json) return PrintJson(response);
  return Print(absl::StrCat("Refresh ", response.refreshes(),
                            " of the topics is done, at sequence ",
                            response.sequence(), ".\n"));
}

}  // namespace citecast
