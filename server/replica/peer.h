#ifndef CITECAST_SERVER_REPLICA_PEER_H_
#define CITECAST_SERVER_REPLICA_PEER_H_

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "client/options.h"

namespace citecast {

// Fills an empty data directory from another replica's backup. It does nothing
// if the directory has data, or if the peer is not ready, since the stream has
// all that a replica needs.
absl::Status CopyPeer(const std::string& address, ClientOptions options,
                      const std::filesystem::path& data);

}  // namespace citecast

#endif  // CITECAST_SERVER_REPLICA_PEER_H_
