// Translates what the engine reports about topics.

#ifndef CITECAST_SERVER_RPC_TOPIC_REPORTS_H_
#define CITECAST_SERVER_RPC_TOPIC_REPORTS_H_

#include <vector>

#include "citecast/v1/topics.pb.h"
#include "core/insight/drift.h"
#include "core/insight/topics.h"

namespace citecast {

// Names a paper in any message that has the fields.
template <typename Message>
Message& Label(const PaperLabel& label, Message& message) {
  message.set_id(label.id);
  message.set_title(label.title);
  if constexpr (requires { message.set_citations(0); })
    message.set_citations(label.citations);
  return message;
}

v1::TopicSource ToProto(TopicSource source);
v1::ListTopicsResponse ToProto(const TopicList& list);
v1::GetTopicHistoryResponse ToProto(const TopicHistory& history);
v1::GetTopicPropagationResponse ToProto(const Propagation& propagation);
v1::GetTopicPropagationResponse ToProto(const std::vector<Flow>& flows);
v1::ListDriftsResponse ToProto(const std::vector<Drift>& drifts);

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_TOPIC_REPORTS_H_
