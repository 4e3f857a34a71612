#ifndef CITECAST_CLIENT_CLI_FILTER_H_
#define CITECAST_CLIENT_CLI_FILTER_H_

#include "absl/status/status.h"
#include "client/cli/commands.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "proto/convert/time.h"

namespace citecast {

// Puts the filter into any request that has its fields.
template <typename Request>
absl::Status SetFilter(const FilterOptions& filter, Request& request) {
  if (filter.since) {
    ASSIGN_OR_RETURN(const absl::Time time,
                     ParseTime("--since", *filter.since));
    *request.mutable_since() = ToProto(time);
  }
  if (filter.before) {
    ASSIGN_OR_RETURN(const absl::Time time,
                     ParseTime("--before", *filter.before));
    *request.mutable_before() = ToProto(time);
  }
  if (filter.topic) request.set_topic(*filter.topic);
  return absl::OkStatus();
}

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_FILTER_H_
