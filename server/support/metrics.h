#ifndef CITECAST_SERVER_SUPPORT_METRICS_H_
#define CITECAST_SERVER_SUPPORT_METRICS_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "core/engine/reports.h"
#include "core/events/receipt.h"

namespace citecast {

// The Prometheus metrics that docs/operations.md lists. Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void CountEvents(Outcome outcome, size_t count);
  void CountSync(absl::Duration took);
  void CountUpdate(const UpdateReport& update);
  void CountSnapshot(bool ok);
  void CountCall(const std::string& method, absl::StatusCode code,
                 absl::Duration took);

  // Sets the gauge citecast_NAME.
  void Set(const std::string& name, const std::string& help, double value);

  // In the text exposition format.
  std::string Render() const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_SUPPORT_METRICS_H_
