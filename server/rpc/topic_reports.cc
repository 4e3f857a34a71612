#include "server/rpc/topic_reports.h"

#include <algorithm>

#include "proto/convert/time.h"

namespace citecast {
namespace {

void AddLargestFirst(Proportions shares,
                     google::protobuf::RepeatedPtrField<v1::TopicShare>& out) {
  std::stable_sort(shares.begin(), shares.end(),
                   [](const TopicShare& a, const TopicShare& b) {
                     return a.share > b.share;
                   });
  for (const auto [topic, share] : shares) {
    v1::TopicShare& message = *out.Add();
    message.set_topic(topic);
    message.set_share(share);
  }
}

}  // namespace

// The two number their values alike.
v1::TopicSource ToProto(TopicSource source) {
  return static_cast<v1::TopicSource>(source);
}

v1::ListTopicsResponse ToProto(const TopicList& list) {
  v1::ListTopicsResponse response;
  for (const absl::Time start : list.periods)
    *response.add_periods() = ToProto(start);
  for (const TopicList::Topic& topic : list.topics) {
    v1::Topic& message = *response.add_topics();
    message.set_number(response.topics_size() - 1);
    message.mutable_words()->Add(topic.words.begin(), topic.words.end());
    message.set_share(topic.share);
    message.mutable_shares()->Add(topic.shares.begin(), topic.shares.end());
    for (const TopicList::Paper& paper : topic.papers) {
      Label(paper.label, *message.add_papers()).set_share(paper.share);
    }
  }
  return response;
}

v1::GetTopicHistoryResponse ToProto(const TopicHistory& history) {
  v1::GetTopicHistoryResponse response;
  Label(history.paper, response).set_source(ToProto(history.source));
  AddLargestFirst(history.own, *response.mutable_own());
  AddLargestFirst(history.current, *response.mutable_current());
  for (const HistoryPoint& point : history.points) {
    v1::TopicPoint& message = *response.add_points();
    message.set_update(point.update);
    *message.mutable_library_time() = ToProto(point.time);
    message.set_citations(point.citations.size());
    AddLargestFirst(point.topics, *message.mutable_topics());
  }
  for (const TopicHistory::Mover& mover : history.movers) {
    v1::Mover& message = Label(mover.citer, *response.add_movers());
    message.set_update(mover.update);
    message.set_influence(mover.influence);
    message.set_topic(mover.topic);
    message.set_away(mover.away);
  }
  return response;
}

v1::GetTopicPropagationResponse ToProto(const Propagation& propagation) {
  v1::GetTopicPropagationResponse response;
  response.set_update(propagation.update);
  response.set_strength(propagation.strength);
  Proportions pull;
  for (uint32_t k = 0; k < propagation.pull.size(); ++k)
    pull.push_back({k, propagation.pull[k]});
  AddLargestFirst(pull, *response.mutable_pull());
  return response;
}

v1::GetTopicPropagationResponse ToProto(const std::vector<Flow>& flows) {
  v1::GetTopicPropagationResponse response;
  for (const Flow& flow : flows) {
    v1::Flow& message = *response.add_flows();
    message.set_citing_topic(flow.citing_topic);
    message.set_cited_topic(flow.cited_topic);
    message.set_amount(flow.amount);
  }
  return response;
}

v1::ListDriftsResponse ToProto(const std::vector<Drift>& drifts) {
  v1::ListDriftsResponse response;
  for (const Drift& drift : drifts) {
    v1::Drift& message = Label(drift.paper, *response.add_drifts());
    message.set_distance(drift.distance);
    message.set_from_topic(drift.from_topic);
    message.set_to_topic(drift.to_topic);
  }
  return response;
}

}  // namespace citecast
