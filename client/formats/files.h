#ifndef CITECAST_CLIENT_FORMATS_FILES_H_
#define CITECAST_CLIENT_FORMATS_FILES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/formats/text_source.h"

namespace citecast {

struct InputFile {
  std::string path;    // "-" is standard input.
  uint64_t bytes = 0;  // As stored; 0 for a pipe.
};

// The files that `paths` name, with folders listed in order of name. Fails if
// one is missing or cannot be read, or if a folder has no files.
absl::StatusOr<std::vector<InputFile>> ListFiles(
    const std::vector<std::string>& paths);

class FileText : public TextSource {
 public:
  // For messages: the path, with the member's name if it is an archive.
  virtual const std::string& name() const = 0;
  // How much of the stored file has been read.
  virtual uint64_t bytes_read() const = 0;
};

// Calls `read` with the text of a plain or compressed file, or with that of
// each member of an archive, until it returns an error. `encoding` is that of
// text without a byte order mark; empty for UTF-8.
absl::Status ForEachText(const InputFile& file, const std::string& encoding,
                         absl::FunctionRef<absl::Status(FileText&)> read);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_FILES_H_
