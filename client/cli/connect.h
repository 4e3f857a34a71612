#ifndef CITECAST_CLIENT_CLI_CONNECT_H_
#define CITECAST_CLIENT_CLI_CONNECT_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace citecast {

class Client;
struct GlobalOptions;

// Connects with the token from the token file, or else from CITECAST_TOKEN.
absl::StatusOr<Client> Connect(const GlobalOptions& global);

// The message of a command's `error`, and how to give a token if that failed.
std::string Explain(const absl::Status& error, const GlobalOptions& global);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_CONNECT_H_
