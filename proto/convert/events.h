// Translates events between the API and the engine.

#ifndef CITECAST_PROTO_CONVERT_EVENTS_H_
#define CITECAST_PROTO_CONVERT_EVENTS_H_

#include "citecast/v1/events.pb.h"
#include "core/events/event.h"
#include "core/events/receipt.h"

namespace citecast {

// Never fails: what is wrong with an event is left for Validate() to name.
Event FromProto(const v1::Event& event);

// An event of a kind that the API lacks becomes one with no kind.
v1::Event ToProto(const Event& event);
v1::Paper ToProto(const PaperEvent& paper);
v1::Receipt ToProto(const Receipt& receipt);
v1::ReferenceCounts ToProto(const ReferenceCounts& counts);

}  // namespace citecast

#endif  // CITECAST_PROTO_CONVERT_EVENTS_H_
