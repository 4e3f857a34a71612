// Results go to standard output, and everything else to standard error.

#ifndef CITECAST_CLIENT_CLI_TERMINAL_H_
#define CITECAST_CLIENT_CLI_TERMINAL_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/base/utf8.h"

namespace citecast {

// One line of UTF-8 that cannot steer a terminal: control characters, and
// those that reorder text, are spelled as escapes.
std::string Printable(absl::string_view text);

// "1 paper", "2 papers".
std::string Counted(uint64_t count, absl::string_view noun);

// Writes `text` as it is to standard output, and flushes.
absl::Status Print(absl::string_view text);
// Whether Print() failed only because its reader has gone, as `head` does.
bool IsClosedPipe(const absl::Status& status);

// Writes a printable line to standard error, in place of any progress bar.
void Warn(absl::string_view message);
// Draws `text` over the last such line, if standard error is a terminal.
void ShowTransient(absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_TERMINAL_H_
