#ifndef CITECAST_SERVER_REPLICA_JETSTREAM_H_
#define CITECAST_SERVER_REPLICA_JETSTREAM_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/replica/nats_options.h"
#include "server/storage/message_stream.h"

namespace citecast {

// A NATS JetStream stream. This checks the options, and Open() connects.
// Messages are read by number from the stream's leader, with no consumer, so
// none is ever redelivered or skipped.
absl::StatusOr<std::unique_ptr<MessageStream>> OpenJetStream(
    const NatsOptions& options);

}  // namespace citecast

#endif  // CITECAST_SERVER_REPLICA_JETSTREAM_H_
