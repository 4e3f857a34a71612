#include <csignal>
#include <exception>
#include <iostream>
#include <memory>
#include <string>

#include "CLI/CLI.hpp"
#include "absl/synchronization/mutex.h"
#include "core/base/status_macros.h"
#include "core/base/threads.h"
#include "core/engine/engine.h"
#include "core/flags/model_flags.h"
#include "server/rpc/rpc_server.h"

namespace citecast {
namespace {

struct Options {
  std::string listen = "127.0.0.1:50051";
  ModelSettings settings;
  int threads = 0;
};

absl::Status Serve(const Options& options) {
  RETURN_IF_ERROR(options.settings.Validate());
  // Blocked before any thread starts, so that only sigwait() sees them.
  sigset_t stop;
  sigemptyset(&stop);
  sigaddset(&stop, SIGINT);
  sigaddset(&stop, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop, nullptr);

  const ComputeThreads threads(options.threads);
  Engine engine(options.settings);
  ASSIGN_OR_RETURN(const std::unique_ptr<RpcServer> server,
                   RpcServer::Start(options.listen, engine));
  std::cout << "listening on " << server->address() << std::endl;
  int signal = 0;
  sigwait(&stop, &signal);
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  Options options;
  CLI::App app("Says which papers will be cited next, over gRPC.",
               "citecast-server");
  app.set_version_flag("--version", CITECAST_VERSION);
  app.footer("Example:\n  citecast-server --listen 127.0.0.1:50051 --q 1500");
  app.add_option("--listen", options.listen,
                 "HOST:PORT; port 0 picks a free one")
      ->capture_default_str();
  AddModelFlags(app, options.settings, options.threads);
  CLI11_PARSE(app, argc, argv);

  const absl::Status status = Serve(options);
  if (!status.ok())
    std::cerr << "citecast-server: " << status.message() << "\n";
  return status.ok() ? 0 : 1;
}

}  // namespace
}  // namespace citecast

// NOLINTNEXTLINE(bugprone-exception-escape): only a wrongly declared flag
// throws.
int main(int argc, char** argv) { return citecast::Main(argc, argv); }
