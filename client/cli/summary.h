// The closing summary of what the input held.

#ifndef CITECAST_CLIENT_CLI_SUMMARY_H_
#define CITECAST_CLIENT_CLI_SUMMARY_H_

#include <string>

#include "absl/status/status.h"
#include "client/cli/table.h"
#include "client/formats/json_writer.h"
#include "client/import/tally.h"

namespace citecast {

// "FILE:LINE: detail", not yet Printable().
std::string ExampleText(const Tally::Example& example);

// To a table of two columns.
void AddSummary(const Tally& tally, Table& table);
void AddSummary(const Tally& tally, JsonWriter& json);

// An error if records, files or all their references were left out.
absl::Status Verdict(const Tally& tally);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_SUMMARY_H_
