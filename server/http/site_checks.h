// Keeps the pages of other sites from using a visitor's browser to reach this
// server. Each check gives PermissionDenied.

#ifndef CITECAST_SERVER_HTTP_SITE_CHECKS_H_
#define CITECAST_SERVER_HTTP_SITE_CHECKS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/http/exchange.h"

namespace citecast {

// A site can make its own name resolve to this server, and its pages then count
// as ours. So the Host must be an IP address, localhost or one of `names`.
absl::Status CheckHost(const HttpRequest& request,
                       const std::vector<std::string>& names);

// Refuses what a page of another origin has sent. Other programs pass.
absl::Status CheckOrigin(const HttpRequest& request);

// What every response tells a browser.
NamedValues BrowserPolicyHeaders();

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_SITE_CHECKS_H_
