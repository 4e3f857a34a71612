#ifndef CITECAST_SERVER_SUPPORT_ADDRESS_H_
#define CITECAST_SERVER_SUPPORT_ADDRESS_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace citecast {

// Somewhere to listen.
struct Address {
  // Reads HOST:PORT, with an IPv6 host in brackets. An error names `flag`.
  static absl::StatusOr<Address> Parse(absl::string_view flag,
                                       absl::string_view text);

  std::string ToString() const;

  std::string host;  // Without brackets.
  int port = 0;
  bool is_loopback = false;  // Every address that the host resolves to is.
};

}  // namespace citecast

#endif  // CITECAST_SERVER_SUPPORT_ADDRESS_H_
