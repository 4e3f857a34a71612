#include "server/http/gauges.h"

#include <cmath>

namespace citecast {

std::string RenderMetrics(const Backend& backend) {
  const auto set = [&](const std::string& name, auto value, const char* help) {
    backend.metrics.Set(name, help, static_cast<double>(value));
  };
  const StatusReport status = backend.engine().GetStatus();
  const Store::Health health = backend.store.health();
  set("ready", backend.readiness().ok(),
      "Whether the server should be sent calls.");
  set("read_only", !health.writable.ok(),
      "Whether writes fail, for a crash, the disk or the stream.");
  set("papers", status.papers, "Papers in the library.");
  set("citations", status.citations, "Citations in the library.");
  set("waiting_references", status.waiting_references,
      "References to absent papers.");
  set("pending_citations", status.pending_citations,
      "Citations for the next update.");
  set("sequence", status.sequence, "The last event applied.");
  set("snapshot_sequence", health.snapshot_sequence,
      "The last event in a snapshot.");
  set("queued_requests", backend.ingest.queued(),
      "Requests in the ingest queue.");
  set("open_streams", backend.gate.open_streams(),
      "Streaming calls in progress.");
  const auto score = [&](const std::string& name, const Accuracy& accuracy) {
    const double unknown = accuracy.citations() == 0 ? NAN : 0;
    set(name + "_log_likelihood", unknown + accuracy.log_likelihood(),
        "The mean over the last ten updates' citations.");
    set(name + "_recall_at_100", unknown + accuracy.RecallAt(100),
        "The share of them that were in the top 100.");
  };
  score("held_out", status.held_out);
  score("baseline", status.baseline);
  set("memory_bytes", backend.budget.Used(),
      "Memory in use or set aside for updates.");
  set("memory_budget_bytes", backend.budget.bytes(), "The memory budget.");
  return backend.metrics.Render();
}

}  // namespace citecast
