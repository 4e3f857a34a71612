#ifndef CITECAST_SERVER_HTTP_PROBE_H_
#define CITECAST_SERVER_HTTP_PROBE_H_

#include "absl/status/status.h"
#include "server/support/address.h"

namespace citecast {

// Asks the server that listens on `address` whether it is ready.
absl::Status Probe(Address address);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_PROBE_H_
