// The server's settings. docs/operations.md gives the meaning of each.

#ifndef CITECAST_SERVER_CONFIG_OPTIONS_H_
#define CITECAST_SERVER_CONFIG_OPTIONS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/events/settings.h"
#include "server/replica/nats_options.h"
#include "server/support/log.h"

namespace citecast {

struct ServerOptions {
  std::string data = "citecast-data";
  std::string listen = "127.0.0.1:50051";
  std::string http = "127.0.0.1:8080";
  std::vector<std::string> http_hosts;
  std::array<std::string, 3> token_files;  // By role.
  std::string tls_cert;
  std::string tls_key;
  std::string tls_client_ca;
  bool insecure = false;
  uint64_t memory_budget = 0;  // 0 to take it from the host.
  uint32_t max_streams = 256;
  uint32_t max_calls = 512;
  uint32_t max_queue = 256;
  double snapshot_seconds = 2;
  double shutdown_seconds = 8;
  Level log_level = Level::kInfo;
  int threads = 0;
  // Sets the model settings that were given, and leaves the rest.
  std::function<void(ModelSettings&)> configure;

  NatsOptions log;
  std::string peer;
  std::string peer_ca;
  bool allow_clear_token = false;

  // Each does its job instead of serving.
  std::string restore;
  bool probe = false;
  bool move_to_log = false;

  std::vector<std::string> unknown_variables;
};

// Takes flags over variables over the configuration file. Empty once it has
// printed the help or the version.
absl::StatusOr<std::optional<ServerOptions>> ReadOptions(int argc, char** argv);

}  // namespace citecast

#endif  // CITECAST_SERVER_CONFIG_OPTIONS_H_
