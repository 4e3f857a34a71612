#ifndef CITECAST_CLIENT_REPLACEMENT_FILE_H_
#define CITECAST_CLIENT_REPLACEMENT_FILE_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace citecast {

using Append = absl::FunctionRef<absl::Status(absl::string_view)>;

// Has `fill` write a file that only its owner may read, and puts it at `path`
// once it is whole and on disk. A failure, SIGINT or SIGTERM before then leaves
// things as they were. A symbolic link is followed. One call at a time.
absl::Status ReplaceFile(const std::string& path,
                         absl::FunctionRef<absl::Status(Append)> fill);

}  // namespace citecast

#endif  // CITECAST_CLIENT_REPLACEMENT_FILE_H_
