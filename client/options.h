#ifndef CITECAST_CLIENT_OPTIONS_H_
#define CITECAST_CLIENT_OPTIONS_H_

#include <string>

#include "absl/time/time.h"

namespace citecast {

struct ClientOptions {
  // Sent with each call as a bearer token, unless it is empty.
  std::string token;
  // Lets the token go without TLS to an address that is not loopback.
  bool allow_clear_token = false;

  // Naming any of the PEM files below also turns TLS on.
  bool tls = false;
  // The authority that signed the server's certificate. If empty, the system's.
  std::string ca_file;
  // The client's certificate and its key, for mutual TLS.
  std::string certificate_file;
  std::string key_file;

  // How long a call may take, with its retries. It bounds each wait for a batch
  // in BulkWriter, and only the reconnecting in Watch.
  absl::Duration timeout = absl::InfiniteDuration();
  // How long retries go on after a call first fails. Zero turns them off.
  absl::Duration retry_for = absl::Seconds(30);

  bool UsesTls() const {
    return tls || !ca_file.empty() || !certificate_file.empty() ||
           !key_file.empty();
  }
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_OPTIONS_H_
