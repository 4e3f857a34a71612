#ifndef CITECAST_CLIENT_CLI_FAILED_UPDATES_H_
#define CITECAST_CLIENT_CLI_FAILED_UPDATES_H_

#include "absl/status/status.h"
#include "client/client.h"
#include "client/import/send.h"

namespace citecast {

// Receipts say that an update ran, but not how it went, so this asks.
absl::Status WarnOfFailedUpdates(const Client& client, const SendReport& sent);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_FAILED_UPDATES_H_
