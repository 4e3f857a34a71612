#include "client/cli/failed_updates.h"

#include "client/cli/messages.h"
#include "client/cli/terminal.h"
#include "core/base/status_macros.h"

namespace citecast {

absl::Status WarnOfFailedUpdates(const Client& client, const SendReport& sent) {
  if (sent.updates == 0) return absl::OkStatus();
  v1::ListUpdatesRequest request;
  request.set_after(sent.first_update - 1);
  ASSIGN_OR_RETURN(const v1::ListUpdatesResponse list,
                   client.ListUpdates(request));
  for (const v1::UpdateSummary& update : list.updates()) {
    if (!update.error().empty()) Warn(UpdateFailure(update));
  }
  return absl::OkStatus();
}

}  // namespace citecast
