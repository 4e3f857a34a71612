#ifndef CITECAST_CLIENT_IMPORT_JOIN_H_
#define CITECAST_CLIENT_IMPORT_JOIN_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/import/roster.h"
#include "client/import/spool.h"
#include "client/import/tally.h"
#include "core/events/event.h"

namespace citecast {

// All that the input says about one paper.
struct JoinedPaper {
  struct Remarked {
    Finding finding;
    Origin origin;
    std::string reference;
  };

  // References to papers of the input use those papers' own ids.
  PaperEvent paper;
  Origin origin;                     // Of its first record.
  bool only_cited = false;           // It has no record.
  std::vector<Roster::Index> cited;  // The papers of the input that it cites.
  std::vector<Remarked> other_references;
};

// Where records differ the last wins, and their references add up. Reuses the
// memory of `joined`. Thread-safe.
absl::Status Join(const Roster& roster, const Spool& spool, Roster::Index index,
                  JoinedPaper& joined);

}  // namespace citecast

#endif  // CITECAST_CLIENT_IMPORT_JOIN_H_
