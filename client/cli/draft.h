#ifndef CITECAST_CLIENT_CLI_DRAFT_H_
#define CITECAST_CLIENT_CLI_DRAFT_H_

// The files that describe a citer: its text, and its bibliography.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/bibtex/reader.h"

namespace citecast {

class Client;

absl::StatusOr<std::string> ReadDraft(const std::string& path,
                                      const std::string& encoding);

// Warns of broken entries, and fails if there are no entries at all.
absl::StatusOr<std::vector<BibEntry>> ReadBibliography(
    const std::string& path, const std::string& encoding);

// Says how many of the entries the library has, once it reaches `min_sequence`.
absl::StatusOr<std::string> BibliographyCoverage(
    const Client& client, const std::vector<BibEntry>& entries,
    uint64_t min_sequence);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_DRAFT_H_
