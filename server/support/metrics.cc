#include "server/support/metrics.h"

#include <array>
#include <cmath>

#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "prometheus/text_serializer.h"

namespace citecast {
namespace {

constexpr std::array kOutcomes = {"applied", "duplicate", "rejected"};

prometheus::Histogram::BucketBoundaries Seconds() {
  return {1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100};
}

prometheus::Labels Result(bool ok) {
  return {{"result", ok ? "ok" : "failed"}};
}

}  // namespace

struct Metrics::Families {
  template <typename Metric>
  prometheus::Family<Metric>& Family(const std::string& name,
                                     const std::string& help) {
    return prometheus::detail::Builder<Metric>()
        .Name("citecast_" + name)
        .Help(help)
        .Register(registry);
  }
  using Counter = prometheus::Counter;
  using Histogram = prometheus::Histogram;

  prometheus::Registry registry;
  prometheus::Family<Counter>& events =
      Family<Counter>("events_total", "Events received.");
  prometheus::Family<Counter>& updates =
      Family<Counter>("updates_total", "Updates run.");
  prometheus::Family<Counter>& snapshots =
      Family<Counter>("snapshots_total", "Snapshots attempted.");
  prometheus::Family<Counter>& calls =
      Family<Counter>("calls_total", "gRPC calls ended.");
  prometheus::Family<Histogram>& call_seconds =
      Family<Histogram>("call_seconds", "The time that gRPC calls took.");
  Histogram& sync_seconds =
      Family<Histogram>("log_sync_seconds", "The time that log commits took.")
          .Add({}, Seconds());
  Histogram& update_seconds =
      Family<Histogram>("update_seconds", "The time that updates took.")
          .Add({}, Seconds());
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {
  // A series that starts at zero lets rate() see its first step.
  for (const char* outcome : kOutcomes)
    families_->events.Add({{"outcome", outcome}});
  for (const bool ok : {true, false}) {
    families_->updates.Add(Result(ok));
    families_->snapshots.Add(Result(ok));
  }
}

Metrics::~Metrics() = default;

void Metrics::CountEvents(Outcome outcome, size_t count) {
  families_->events
      .Add({{"outcome", kOutcomes.at(static_cast<size_t>(outcome))}})
      .Increment(static_cast<double>(count));
}

void Metrics::CountSync(absl::Duration took) {
  families_->sync_seconds.Observe(absl::ToDoubleSeconds(took));
}

void Metrics::CountUpdate(const UpdateReport& update) {
  families_->updates.Add(Result(update.status.ok())).Increment();
  families_->update_seconds.Observe(update.seconds);
}

void Metrics::CountSnapshot(bool ok) {
  families_->snapshots.Add(Result(ok)).Increment();
}

void Metrics::CountCall(const std::string& method, absl::StatusCode code,
                        absl::Duration took) {
  families_->calls
      .Add({{"method", method}, {"code", absl::StatusCodeToString(code)}})
      .Increment();
  families_->call_seconds.Add({{"method", method}}, Seconds())
      .Observe(absl::ToDoubleSeconds(took));
}

void Metrics::Set(const std::string& name, const std::string& help,
                  double value) {
  families_->Family<prometheus::Gauge>(name, help).Add({}).Set(value);
}

std::string Metrics::Render() const {
  return prometheus::TextSerializer().Serialize(families_->registry.Collect());
}

}  // namespace citecast
