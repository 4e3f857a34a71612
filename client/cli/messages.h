// Text for the API's messages, where several commands show the same one.

#ifndef CITECAST_CLIENT_CLI_MESSAGES_H_
#define CITECAST_CLIENT_CLI_MESSAGES_H_

#include <string>

#include "absl/status/status.h"
#include "citecast/v1/events.pb.h"
#include "citecast/v1/insight.pb.h"

namespace citecast {

inline constexpr const char* kUntrainedNote =
    "The model is untrained: it has its starting weights until an update "
    "succeeds.\n";

// Prints one line, with the proto's field names and with zero values.
absl::Status PrintJson(const google::protobuf::Message& message);

// To the second, in UTC.
std::string TimeText(const google::protobuf::Timestamp& time);
// Such as "2001-04-23".
std::string DateText(const google::protobuf::Timestamp& time);

// Such as "12 added, 1 waiting".
std::string ReferencesText(const v1::ReferenceCounts& counts);

// A line for each count that a user may not expect, saying what it means.
std::string ReferenceNotes(const v1::ReferenceCounts& counts);

// Names a failed update and its reason, which is not yet Printable().
std::string UpdateFailure(const v1::UpdateSummary& update);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_MESSAGES_H_
