#include "server/http/http_server.h"

#include <httplib.h>

#include <cerrno>
#include <string>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "server/http/gauges.h"

namespace citecast {
namespace {

// A connection holds a thread, so each is short, and there are many threads.
constexpr size_t kThreads = 32;
constexpr time_t kTimeoutSeconds = 2;

void AddRoutes(httplib::Server& server, Backend backend) {
  using httplib::Request;
  using httplib::Response;
  // Refused before any body is read.
  server.set_pre_routing_handler(
      [](const Request& request, Response& response) {
        if (request.method == "GET" || request.method == "HEAD") {
          return httplib::Server::HandlerResponse::Unhandled;
        }
        response.status = 405;
        return httplib::Server::HandlerResponse::Handled;
      });
  server.Get("/livez", [](const Request& /*request*/, Response& response) {
    response.set_content("ok\n", "text/plain");
  });
  server.Get("/readyz", [backend](const Request& /*request*/,
                                  Response& response) {
    const absl::Status state = backend.readiness();
    response.status = state.ok() ? 200 : 503;
    response.set_content(
        absl::StrCat(state.ok() ? "ok" : state.message(), "\n"), "text/plain");
  });
  server.Get("/metrics", [backend](const Request& /*request*/,
                                   Response& response) {
    response.set_content(RenderMetrics(backend), "text/plain; version=0.0.4");
  });
}

}  // namespace

HttpServer::HttpServer() : server_(std::make_unique<httplib::Server>()) {}

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(Address address,
                                                              Backend backend) {
  auto http = absl::WrapUnique(new HttpServer);
  httplib::Server& server = *http->server_;
  AddRoutes(server, backend);
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(kTimeoutSeconds);
  server.set_read_timeout(kTimeoutSeconds);
  server.set_write_timeout(kTimeoutSeconds);
  // Not the default's SO_REUSEPORT, with which a second server shares the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });

  const int port = address.port == 0 ? server.bind_to_any_port(address.host)
                   : server.bind_to_port(address.host, address.port)
                       ? address.port
                       : -1;
  if (port < 0) {
    return absl::UnavailableError(
        absl::StrCat("http: cannot listen on ", address.ToString(),
                     ": the port is in use, or the host is not this "
                     "machine (--http off does without)"));
  }
  address.port = port;
  http->address_ = std::move(address);
  http->thread_ = std::thread([&server] { server.listen_after_bind(); });
  // Until it runs, stop() would do nothing.
  while (!server.is_running()) absl::SleepFor(absl::Microseconds(100));
  return http;
}

HttpServer::~HttpServer() {
  server_->stop();
  if (thread_.joinable()) thread_.join();
}

absl::Status Probe(Address address) {
  if (address.host == "0.0.0.0") address.host = "127.0.0.1";
  if (address.host == "::") address.host = "::1";
  httplib::Client client(address.host, address.port);
  client.set_connection_timeout(kTimeoutSeconds);
  const httplib::Result answer = client.Get("/readyz");
  if (answer && answer->status == 200) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("the server at ", address.ToString(),
                   answer ? " is not ready" : " does not answer"));
}

}  // namespace citecast
