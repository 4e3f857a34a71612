// The files of `evaluate --out`. docs/cli.md describes them.

#ifndef CITECAST_CLIENT_CLI_STUDY_H_
#define CITECAST_CLIENT_CLI_STUDY_H_

#include <map>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/evaluation/evaluate.h"

namespace citecast {

class Study {
 public:
  // Makes `directory`, and checks that it can be written to.
  static absl::StatusOr<Study> In(const std::string& directory);

  absl::Status AddTopics(const Engine& engine);
  void AddPeriods(const Evaluation& result);
  absl::Status Write() const;

 private:
  explicit Study(std::string directory) : directory_(std::move(directory)) {}

  std::string directory_;
  std::map<std::string, std::string> files_;  // By name.
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_STUDY_H_
