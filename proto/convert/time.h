#ifndef CITECAST_PROTO_CONVERT_TIME_H_
#define CITECAST_PROTO_CONVERT_TIME_H_

#include "absl/time/time.h"
#include "google/protobuf/timestamp.pb.h"

namespace citecast {

// A malformed timestamp becomes the infinite future, which no event may carry.
absl::Time FromProto(const google::protobuf::Timestamp& timestamp);

google::protobuf::Timestamp ToProto(absl::Time time);

}  // namespace citecast

#endif  // CITECAST_PROTO_CONVERT_TIME_H_
