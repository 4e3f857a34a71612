#ifndef CITECAST_SERVER_BACKEND_H_
#define CITECAST_SERVER_BACKEND_H_

#include "server/access/gate.h"
#include "server/ingest/ingest.h"
#include "server/ingest/memory_budget.h"
#include "server/storage/store.h"
#include "server/support/metrics.h"

namespace citecast {

// The parts of a server that its gRPC and HTTP sides work on.
struct Backend {
  const Engine& engine() const { return store.engine(); }
  // Whether it should be sent calls. A replica that is cut off still answers
  // those that come, so that it can be backed up.
  absl::Status readiness() const {
    const Store::Health health = store.health();
    return health.cut_off ? absl::UnavailableError(
                                "the replica is cut off from its stream")
                          : gate.state();
  }

  Store& store;
  Ingest& ingest;
  Gate& gate;
  const MemoryBudget& budget;
  Metrics& metrics;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_BACKEND_H_
