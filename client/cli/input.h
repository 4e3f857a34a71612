#ifndef CITECAST_CLIENT_CLI_INPUT_H_
#define CITECAST_CLIENT_CLI_INPUT_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/events/event.h"

namespace citecast {

// The files given to a command. What is wrong in them is reported on standard
// error and counted, and reading goes on.
class Input {
 public:
  struct Position {
    absl::string_view file;  // Lives as long as the Input.
    uint64_t line = 0;
  };
  using Consumer = absl::FunctionRef<absl::Status(Event, Position)>;

  explicit Input(std::vector<std::string> paths) : paths_(std::move(paths)) {}

  // Hands each valid event to `consume`, in order, under a progress bar. Fails
  // at once if a file is missing, and stops at an error from `consume`.
  absl::Status Read(const std::string& label, Consumer consume);

  // Reports and counts a bad record.
  void Reject(Position position, absl::string_view cause);

  uint64_t rejected() const { return rejected_; }
  // An error if anything was left out.
  absl::Status Verdict() const;

 private:
  const std::vector<std::string> paths_;
  uint64_t rejected_ = 0;
  uint64_t broken_files_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_INPUT_H_
