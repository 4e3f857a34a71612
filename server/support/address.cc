#include "server/support/address.h"

#include <netdb.h>
#include <netinet/in.h>

#include <memory>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"

namespace citecast {
namespace {

bool IsLoopback(const addrinfo& info) {
  if (info.ai_family == AF_INET) {
    const auto& ipv4 = *reinterpret_cast<const sockaddr_in*>(info.ai_addr);
    return ntohl(ipv4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  const auto& ipv6 = *reinterpret_cast<const sockaddr_in6*>(info.ai_addr);
  return IN6_IS_ADDR_LOOPBACK(&ipv6.sin6_addr);
}

}  // namespace

absl::StatusOr<Address> Address::Parse(absl::string_view flag,
                                       absl::string_view text) {
  const size_t colon = text.rfind(':');
  Address address{.is_loopback = true};
  if (colon == absl::string_view::npos ||
      !absl::SimpleAtoi(text.substr(colon + 1), &address.port) ||
      address.port < 0 || address.port > 65'535) {
    return absl::InvalidArgumentError(
        absl::StrCat(flag, ": expected HOST:PORT, got ", Quoted(text)));
  }
  address.host = std::string(
      absl::StripSuffix(absl::StripPrefix(text.substr(0, colon), "["), "]"));

  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(address.host.c_str(), nullptr, nullptr, &found)) {
    return absl::InvalidArgumentError(absl::StrCat(flag, ": cannot resolve ",
                                                   Quoted(address.host), ": ",
                                                   gai_strerror(error)));
  }
  for (const addrinfo* info = found; info != nullptr; info = info->ai_next) {
    address.is_loopback &= IsLoopback(*info);
  }
  freeaddrinfo(found);
  return address;
}

std::string Address::ToString() const {
  return host.find(':') == std::string::npos
             ? absl::StrCat(host, ":", port)
             : absl::StrCat("[", host, "]:", port);
}

}  // namespace citecast
