#include "server/http/http_server.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "server/http/gauges.h"
#include "server/http/json_api.h"
#include "server/http/site_checks.h"
#include "server/web/assets.h"

namespace citecast {
namespace {

// Beyond those that the gate lets in: for probes, metrics and idle clients.
constexpr size_t kSpareConnections = 1024;

constexpr std::array kViews = {"/", "/draft", "/paper", "/topics", "/model"};
constexpr std::array kMonitoring = {"/livez", "/readyz", "/metrics"};

bool IsAmong(const std::string& path, const auto& paths) {
  return std::ranges::find(paths, path) != paths.end();
}

class Routes {
 public:
  Routes(HttpOptions options, RpcServer& rpc, Backend backend)
      : options_(std::move(options)),
        backend_(backend),
        api_(rpc.OpenLocalChannel(), backend.gate) {
    options_.hosts.push_back(options_.address.host);
  }

  HttpResponse operator()(const HttpRequest& request) const {
    if (const absl::Status refusal = Admit(request); !refusal.ok())
      return ErrorResponse(refusal);
    absl::string_view path = request.path;
    if (absl::ConsumePrefix(&path, "/v1/")) return api_.Call(path, request);
    if (!request.only_reads()) return WrongMethod("GET");
    if (IsAmong(request.path, kMonitoring)) return Monitor(path);
    if (IsAmong(request.path, kViews)) path = "/assets/index.html";
    for (const Asset& asset : Assets()) {
      if (path == asset.path)
        return {.content_type = asset.type, .body = std::string(asset.text)};
    }
    return ErrorResponse(absl::NotFoundError(
        absl::StrCat("there is nothing at ", Quoted(path),
                     "; the page is at / and the calls are under /v1/")));
  }

 private:
  absl::Status Admit(const HttpRequest& request) const {
    // Monitors have no credentials, and know a server by a cluster's own names.
    const bool monitoring = IsAmong(request.path, kMonitoring);
    const bool needs_certificate = !options_.tls.client_authority.empty();
    if (needs_certificate && !monitoring && !request.has_trusted_certificate) {
      return absl::PermissionDeniedError(
          "this server needs a client certificate from its authority");
    }
    // Under a false name, a page has neither tokens nor certificates.
    const bool open_to_all =
        !needs_certificate && backend_.gate.Recognizes(std::nullopt);
    if (options_.address.is_loopback || (open_to_all && !monitoring))
      RETURN_IF_ERROR(CheckHost(request, options_.hosts));
    // Anyone may link to the page.
    if (IsAmong(request.path, kViews)) return absl::OkStatus();
    return CheckOrigin(request);
  }

  HttpResponse Monitor(absl::string_view path) const {
    if (path == "/metrics") {
      return {.content_type = "text/plain; version=0.0.4",
              .body = RenderMetrics(backend_)};
    }
    const absl::Status state =
        path == "/readyz" ? backend_.readiness() : absl::OkStatus();
    return {.status = state.ok() ? 200 : 503,
            .content_type = "text/plain",
            .body = absl::StrCat(state.ok() ? "ok" : state.message(), "\n")};
  }

  HttpOptions options_;
  Backend backend_;
  JsonApi api_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Listener>> StartHttpServer(HttpOptions options,
                                                          RpcServer& rpc,
                                                          Backend backend) {
  const Gate::Limits limits = backend.gate.limits();
  return Listener::Start(
      {.address = options.address,
       .tls = options.tls,
       .max_connections = limits.calls + limits.streams + kSpareConnections,
       .headers = BrowserPolicyHeaders(),
       .handler = Routes(std::move(options), rpc, backend)});
}

}  // namespace citecast
