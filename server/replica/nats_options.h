#ifndef CITECAST_SERVER_REPLICA_NATS_OPTIONS_H_
#define CITECAST_SERVER_REPLICA_NATS_OPTIONS_H_

#include <string>

namespace citecast {

// docs/replicas.md gives the meaning of each.
struct NatsOptions {
  std::string urls;  // May hold a password, so it is never logged.
  std::string stream = "citecast";
  std::string credentials_file;
  std::string ca_file;
  std::string certificate_file;
  std::string key_file;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_REPLICA_NATS_OPTIONS_H_
