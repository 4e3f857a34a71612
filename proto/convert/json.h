#ifndef CITECAST_PROTO_CONVERT_JSON_H_
#define CITECAST_PROTO_CONVERT_JSON_H_

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace citecast {

// One line, with the .proto file's field names, and defaults written out.
absl::StatusOr<std::string> ToJson(const google::protobuf::Message& message);

}  // namespace citecast

#endif  // CITECAST_PROTO_CONVERT_JSON_H_
