#ifndef CITECAST_CLIENT_CLI_WHOLE_TEXT_H_
#define CITECAST_CLIENT_CLI_WHOLE_TEXT_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"

namespace citecast {

// The text of a file, or with "-" of standard input. Reading
// stops with an error past `max_bytes`. Errors name the file.
absl::StatusOr<std::string> ReadWholeText(const std::string& path,
                                          const std::string& encoding,
                                          size_t max_bytes);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_WHOLE_TEXT_H_
