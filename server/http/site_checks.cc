#include "server/http/site_checks.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"

namespace citecast {
namespace {

// Of HOST or HOST:PORT, without brackets.
std::string HostOf(absl::string_view authority) {
  const char end = absl::ConsumePrefix(&authority, "[") ? ']' : ':';
  return std::string(authority.substr(0, authority.find(end)));
}

bool IsIpAddress(const std::string& host) {
  in6_addr address;
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

}  // namespace

absl::Status CheckHost(const HttpRequest& request,
                       const std::vector<std::string>& names) {
  // Every browser sends one.
  const std::string host = HostOf(request.header("host").value_or("localhost"));
  const auto is_host = [&](absl::string_view name) {
    return absl::EqualsIgnoreCase(HostOf(name), host);
  };
  if (IsIpAddress(host) || is_host("localhost") ||
      std::ranges::any_of(names, is_host)) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      absl::StrCat("Host: this server does not answer to the name ",
                   Quoted(host), " unless --http-hosts lists it"));
}

absl::Status CheckOrigin(const HttpRequest& request) {
  const absl::string_view host = request.header("host").value_or("");
  const std::optional<absl::string_view> origin = request.header("origin");
  // Either scheme, since a proxy may have taken off the TLS.
  if (origin && *origin != absl::StrCat("http://", host) &&
      *origin != absl::StrCat("https://", host)) {
    return absl::PermissionDeniedError(
        absl::StrCat("Origin: a page from ", Quoted(*origin), " may not call ",
                     Quoted(host), "; a proxy must pass the Host header on"));
  }
  // An image or a link sends no Origin, but says where it comes from.
  const absl::string_view site =
      request.header("sec-fetch-site").value_or("none");
  if (site == "none" || site == "same-origin") return absl::OkStatus();
  return absl::PermissionDeniedError(
      "Sec-Fetch-Site: a page from another site may not call this server");
}

NamedValues BrowserPolicyHeaders() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; "
           "img-src 'self'; connect-src 'self'; base-uri 'none'; "
           "form-action 'self'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"X-Content-Type-Options", "nosniff"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-store"}};
}

}  // namespace citecast
