#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "absl/synchronization/notification.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/base/threads.h"
#include "server/backend.h"
#include "server/config/credentials.h"
#include "server/config/options.h"
#include "server/http/http_server.h"
#include "server/http/probe.h"
#include "server/replica/follower.h"
#include "server/replica/jetstream.h"
#include "server/replica/peer.h"
#include "server/rpc/rpc_server.h"
#include "server/storage/backup.h"
#include "server/storage/files.h"
#include "server/storage/snapshots.h"
#include "server/support/host.h"
#include "server/support/log.h"

namespace citecast {
namespace {

// Returns what SIGTERM and SIGINT notify. The process ends `deadline` later,
// come what may, which is safe because the log has all that was acknowledged.
// Call it before any other thread starts.
std::shared_ptr<absl::Notification> WatchForStop(absl::Duration deadline) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  auto stop = std::make_shared<absl::Notification>();
  std::thread([=] {
    int signal = 0;
    sigwait(&signals, &signal);
    Log(Level::kInfo, "stopping");
    stop->Notify();
    absl::SleepFor(deadline);
    Log(Level::kWarning, "exiting at the deadline");
    std::_Exit(EXIT_SUCCESS);
  }).detach();
  return stop;
}

absl::StatusOr<std::unique_ptr<SharedLog>> OpenSharedLog(
    const ServerOptions& options) {
  ASSIGN_OR_RETURN(std::unique_ptr<MessageStream> stream,
                   OpenJetStream(options.log));
  return std::make_unique<SharedLog>(std::move(stream));
}

// A replica shows its peer what its own callers would have to show.
ClientOptions PeerOptions(const ServerOptions& options,
                          const Credentials& credentials) {
  ClientOptions peer{.token = credentials.tokens.first_admin_token(),
                     .allow_clear_token = options.allow_clear_token,
                     .tls = !options.tls_cert.empty(),
                     .ca_file = options.peer_ca};
  if (!options.tls_client_ca.empty()) {
    peer.certificate_file = options.tls_cert;
    peer.key_file = options.tls_key;
  }
  return peer;
}

absl::Status MoveToLog(const ServerOptions& options) {
  if (options.log.urls.empty())
    return absl::InvalidArgumentError("--move-to-log needs --log");
  if (IsEmptyDirectory(options.data)) {
    return absl::NotFoundError(options.data + " holds no library to move");
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<SharedLog> shared,
                   OpenSharedLog(options));
  ASSIGN_OR_RETURN(const std::unique_ptr<DataDirectory> directory,
                   DataDirectory::Open(options.data));
  RETURN_IF_ERROR(shared->Move(directory->log()));
  // Another processor or build may have computed them, and then this replica
  // would differ from one that replays the stream.
  RETURN_IF_ERROR(DeleteSnapshots(options.data));
  Log(Level::kInfo, "moved", {{"records", directory->log().last()}});
  return absl::OkStatus();
}

absl::Status Serve(const ServerOptions& options) {
  const absl::Duration deadline = absl::Seconds(options.shutdown_seconds);
  const auto stop = WatchForStop(deadline);
  for (const std::string& name : options.unknown_variables) {
    Log(Level::kWarning, "ignoring an unknown variable", {{"variable", name}});
  }
  ASSIGN_OR_RETURN(Credentials credentials, Credentials::Read(options));
  ASSIGN_OR_RETURN(const Address rpc_address,
                   Address::Parse("listen", options.listen));
  RETURN_IF_ERROR(credentials.CheckExposure(rpc_address, options.insecure));
  std::optional<Address> http_address;
  if (options.http != "off") {
    ASSIGN_OR_RETURN(http_address, Address::Parse("http", options.http));
    RETURN_IF_ERROR(credentials.CheckExposure(*http_address, options.insecure));
  }

  std::unique_ptr<SharedLog> shared;
  if (!options.log.urls.empty()) {
    ASSIGN_OR_RETURN(shared, OpenSharedLog(options));
  }
  if (!options.peer.empty()) {
    if (shared == nullptr)
      return absl::InvalidArgumentError("--peer needs --log");
    RETURN_IF_ERROR(CopyPeer(options.peer, PeerOptions(options, credentials),
                             options.data));
  }

  RaiseOpenFileLimit();
  const HostLimits host = ReadHostLimits();
  const ComputeThreads threads(options.threads > 0 ? options.threads
                                                   : host.cpus);
  Metrics metrics;
  ASSIGN_OR_RETURN(
      const std::unique_ptr<Store> store,
      Store::Open({.directory = options.data,
                   .snapshot_after = absl::Seconds(options.snapshot_seconds),
                   .configure = options.configure,
                   .shared = shared.get()},
                  metrics));
  const MemoryBudget budget(options.memory_budget > 0
                                ? options.memory_budget
                                : host.memory_bytes / 5 * 4,
                            store->engine());
  Ingest ingest(*store, budget, metrics, options.max_queue);
  Gate gate(std::move(credentials.tokens),
            {options.max_calls, options.max_streams}, metrics);
  const Backend backend{*store, ingest, gate, budget, metrics};

  std::unique_ptr<Listener> http;
  ASSIGN_OR_RETURN(std::unique_ptr<RpcServer> rpc,
                   RpcServer::Start(rpc_address, credentials.tls, backend));
  if (http_address) {
    ASSIGN_OR_RETURN(http, StartHttpServer({*http_address, credentials.tls,
                                            options.http_hosts},
                                           *rpc, backend));
    std::cout << "http on " << http->address().ToString() << std::endl;
  }

  const absl::Status recovered =
      store->Recover([&] { return stop->HasBeenNotified(); });
  if (!absl::IsCancelled(recovered)) {
    RETURN_IF_ERROR(recovered);
    std::optional<Follower> follower;
    if (shared != nullptr) follower.emplace(*store, *shared);
    gate.Open();
    rpc->SetServing(true);
    Log(Level::kInfo, "ready",
        {{"listen", rpc->address().ToString()}, {"data", options.data}});
    std::cout << "listening on " << rpc->address().ToString() << std::endl;
    while (!stop->WaitForNotificationWithTimeout(absl::Seconds(1))) {
      rpc->SetServing(backend.readiness().ok());
    }
  }
  rpc->SetServing(false);
  gate.Close(deadline / 2);
  rpc.reset();
  store->ConsiderSnapshot(Store::Moment::kStopping);
  return absl::OkStatus();
}

absl::Status Run(int argc, char** argv) {
  ASSIGN_OR_RETURN(const std::optional<ServerOptions> options,
                   ReadOptions(argc, argv));
  if (!options) return absl::OkStatus();
  SetLogLevel(options->log_level);
  if (options->probe) {
    ASSIGN_OR_RETURN(const Address address,
                     Address::Parse("http", options->http));
    return Probe(address);
  }
  if (options->move_to_log) return MoveToLog(*options);
  if (options->restore.empty()) return Serve(*options);
  RETURN_IF_ERROR(RestoreBackup(options->restore, options->data));
  Log(Level::kInfo, "restored", {{"data", options->data}});
  return absl::OkStatus();
}

}  // namespace
}  // namespace citecast

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  umask(S_IRWXG | S_IRWXO);
  // Each then shows as a failed write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const absl::Status status = citecast::Run(argc, argv);
  if (!status.ok()) citecast::Log(citecast::Level::kError, status.message());
  return status.ok() ? EXIT_SUCCESS : EXIT_FAILURE;
}
