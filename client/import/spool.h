#ifndef CITECAST_CLIENT_IMPORT_SPOOL_H_
#define CITECAST_CLIENT_IMPORT_SPOOL_H_

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "core/events/event.h"

namespace citecast {

// Where in the input a record starts.
struct Origin {
  uint32_t source = 0;
  uint64_t line = 0;
};

// Keeps records in a nameless temporary file, to be read back in any order.
class Spool {
 public:
  // Later records have higher offsets.
  struct Place {
    uint64_t offset = 0;
    uint32_t bytes = 0;  // 0 for no record.
  };
  struct Links {
    Place previous;  // Of the same paper.
    Origin origin;
  };

  static absl::StatusOr<Spool> Create();

  // Keeps all but the paper's time.
  absl::StatusOr<Place> Append(const PaperEvent& paper, const Links& links);
  // Makes what was appended readable.
  absl::Status Flush();
  // Reuses the memory of `paper`. Thread-safe.
  absl::StatusOr<Links> Read(Place place, PaperEvent& paper) const;

 private:
  explicit Spool(std::FILE* file) : file_(file, std::fclose) {}

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string unwritten_;
  uint64_t written_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_IMPORT_SPOOL_H_
