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

  Store& store;
  Ingest& ingest;
  Gate& gate;
  const MemoryBudget& budget;
  Metrics& metrics;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_BACKEND_H_
