#include "proto/convert/events.h"

#include <optional>
#include <string>

#include "proto/convert/time.h"

namespace citecast {
namespace {

template <typename Message>
std::optional<absl::Time> TimeOf(const Message& message) {
  if (!message.has_time()) return std::nullopt;
  return FromProto(message.time());
}

PaperEvent PaperFromProto(const v1::Paper& paper) {
  return {.id = paper.id(),
          .time = TimeOf(paper),
          .title = paper.title(),
          .abstract = paper.abstract(),
          .authors = {paper.authors().begin(), paper.authors().end()},
          .references = {paper.references().begin(), paper.references().end()},
          .topics = {paper.topics().begin(), paper.topics().end()},
          .aliases = {paper.aliases().begin(), paper.aliases().end()},
          .tentative_time = paper.tentative_time()};
}

Event::Kind KindFromProto(const v1::Event& event) {
  switch (event.kind_case()) {
    case v1::Event::kPaper:
      return PaperFromProto(event.paper());
    case v1::Event::kCitation:
      return CitationEvent{.citer = event.citation().citer(),
                           .cited = event.citation().cited(),
                           .time = TimeOf(event.citation())};
    case v1::Event::kRemoval:
      return RemovalEvent{.id = event.removal().id(),
                          .cited = event.removal().cited()};
    case v1::Event::kUpdate:
      return UpdateEvent{.key = event.update().key()};
    case v1::Event::KIND_NOT_SET:
      break;
  }
  return MalformedEvent{"kind: set one of paper, citation, removal and update"};
}

v1::Outcome OutcomeToProto(Outcome outcome) {
  switch (outcome) {
    case Outcome::kApplied:
      return v1::OUTCOME_APPLIED;
    case Outcome::kDuplicate:
      return v1::OUTCOME_DUPLICATE;
    case Outcome::kRejected:
      break;
  }
  return v1::OUTCOME_REJECTED;
}

}  // namespace

Event FromProto(const v1::Event& event) {
  Event result{.kind = KindFromProto(event),
               .create_cited = event.create_cited(),
               .force = event.force()};
  switch (event.learning()) {
    case v1::LEARNING_UNSPECIFIED:
      break;
    case v1::LEARNING_HISTORY:
      result.learning = Learning::kHistory;
      break;
    case v1::LEARNING_HOLD:
      result.learning = Learning::kHold;
      break;
    default:
      result.kind = MalformedEvent{"learning: not a known value"};
  }
  return result;
}

v1::Event ToProto(const Event& event) {
  v1::Event result;
  if (const auto* paper = std::get_if<PaperEvent>(&event.kind)) {
    *result.mutable_paper() = ToProto(*paper);
  } else if (const auto* citation = std::get_if<CitationEvent>(&event.kind)) {
    v1::Citation& message = *result.mutable_citation();
    message.set_citer(citation->citer);
    message.set_cited(citation->cited);
    if (citation->time) *message.mutable_time() = ToProto(*citation->time);
  } else if (const auto* removal = std::get_if<RemovalEvent>(&event.kind)) {
    result.mutable_removal()->set_id(removal->id);
    result.mutable_removal()->set_cited(removal->cited);
  } else if (const auto* update = std::get_if<UpdateEvent>(&event.kind)) {
    result.mutable_update()->set_key(update->key);
  }
  if (event.learning == Learning::kHistory) {
    result.set_learning(v1::LEARNING_HISTORY);
  } else if (event.learning == Learning::kHold) {
    result.set_learning(v1::LEARNING_HOLD);
  }
  result.set_create_cited(event.create_cited);
  result.set_force(event.force);
  return result;
}

v1::Paper ToProto(const PaperEvent& paper) {
  v1::Paper result;
  result.set_id(paper.id);
  if (paper.time) *result.mutable_time() = ToProto(*paper.time);
  result.set_title(paper.title);
  result.set_abstract(paper.abstract);
  result.mutable_authors()->Add(paper.authors.begin(), paper.authors.end());
  result.mutable_references()->Add(paper.references.begin(),
                                   paper.references.end());
  result.mutable_topics()->Add(paper.topics.begin(), paper.topics.end());
  result.mutable_aliases()->Add(paper.aliases.begin(), paper.aliases.end());
  result.set_tentative_time(paper.tentative_time);
  return result;
}

v1::Receipt ToProto(const Receipt& receipt) {
  v1::Receipt result;
  result.set_outcome(OutcomeToProto(receipt.outcome));
  result.set_error(std::string(receipt.error.message()));
  *result.mutable_references() = ToProto(receipt.references);
  result.set_update(receipt.update);
  return result;
}

v1::ReferenceCounts ToProto(const ReferenceCounts& counts) {
  v1::ReferenceCounts result;
  result.set_added(counts.added);
  result.set_waiting(counts.waiting);
  result.set_self_citations(counts.self_citations);
  result.set_repeated(counts.repeated);
  result.set_removed(counts.removed);
  result.set_late(counts.late);
  return result;
}

}  // namespace citecast
