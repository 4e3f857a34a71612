#ifndef CITECAST_CLIENT_IMPORT_SEND_H_
#define CITECAST_CLIENT_IMPORT_SEND_H_

#include <cstdint>
#include <functional>
#include <optional>

#include "absl/status/statusor.h"
#include "client/client.h"
#include "client/import/catalog.h"
#include "core/events/receipt.h"

namespace citecast {

// Of a larger input, only this many of the latest citations are learned from.
inline constexpr uint64_t kLearnedCitations = 100'000;

struct SendOptions {
  // The phases of `evaluate`. With neither, the older part of a large input
  // goes in as history.
  std::optional<uint64_t> build;
  std::optional<uint64_t> train;
  bool create_cited = false;
  bool force = false;
  // Hears how many papers have been sent.
  std::function<void(uint64_t done, uint64_t total)> progress;
};

// What the server made of the papers.
struct SendReport {
  uint64_t applied = 0;
  uint64_t duplicates = 0;
  uint64_t history = 0;  // Of all sent, those that went in without learning.
  ReferenceCounts references;
  uint64_t updates = 0;
  uint32_t first_update = 0;
  uint64_t sequence = 0;
};

// Returns once all is applied. Papers that the server rejects are counted as
// the catalog's bad records. The same input always gives the same events, so
// sending it again finishes what was interrupted.
absl::StatusOr<SendReport> SendCatalog(const Client& client, Catalog& catalog,
                                       const SendOptions& options);

}  // namespace citecast

#endif  // CITECAST_CLIENT_IMPORT_SEND_H_
