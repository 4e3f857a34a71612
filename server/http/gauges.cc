#include "server/http/gauges.h"

#include <cmath>

namespace citecast {
namespace {

double HeldOutLogLikelihood(const Engine& engine) {
  const std::vector<UpdateReport> updates = engine.ListUpdates(0, 1);
  if (updates.empty() || !updates[0].status.ok()) return NAN;
  const UpdateProgress& progress = updates[0].progress;
  return progress.value_before / static_cast<double>(progress.fitted_citations);
}

}  // namespace

std::string RenderMetrics(const Backend& backend) {
  const auto set = [&](const char* name, auto value, const char* help) {
    backend.metrics.Set(name, help, static_cast<double>(value));
  };
  const StatusReport status = backend.engine().GetStatus();
  const Store::Health health = backend.store.health();
  set("ready", backend.gate.state().ok(), "Whether the server takes calls.");
  set("read_only", !health.writable.ok(),
      "Whether writes fail, for a crash or the disk.");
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
  set("held_out_log_likelihood", HeldOutLogLikelihood(backend.engine()),
      "The mean over the last batch, before it was learned from.");
  set("memory_bytes", backend.budget.Used(),
      "Memory in use or set aside for updates.");
  set("memory_budget_bytes", backend.budget.bytes(), "The memory budget.");
  return backend.metrics.Render();
}

}  // namespace citecast
