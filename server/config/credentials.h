#ifndef CITECAST_SERVER_CONFIG_CREDENTIALS_H_
#define CITECAST_SERVER_CONFIG_CREDENTIALS_H_

#include "absl/status/statusor.h"
#include "server/access/tls.h"
#include "server/access/tokens.h"
#include "server/config/options.h"
#include "server/support/address.h"

namespace citecast {

struct Credentials {
  // Reads the tokens and the TLS files, and checks that they can be used.
  static absl::StatusOr<Credentials> Read(const ServerOptions& options);

  // Refuses an address that anyone could use unchecked, unless `insecure`.
  absl::Status CheckExposure(const Address& address, bool insecure) const;

  Tokens tokens;
  Tls tls;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_CONFIG_CREDENTIALS_H_
