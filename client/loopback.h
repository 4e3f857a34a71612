#ifndef CITECAST_CLIENT_LOOPBACK_H_
#define CITECAST_CLIENT_LOOPBACK_H_

#include <arpa/inet.h>
#include <netinet/in.h>

#include <string>

#include "absl/strings/match.h"

namespace citecast {

// `host` is as in a URL: an IPv6 address has its brackets.
inline bool IsLoopbackHost(const std::string& host) {
  in_addr ipv4{};
  if (inet_pton(AF_INET, host.c_str(), &ipv4) == 1) {
    return ntohl(ipv4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  return host == "[::1]" || absl::EqualsIgnoreCase(host, "localhost");
}

}  // namespace citecast

#endif  // CITECAST_CLIENT_LOOPBACK_H_
