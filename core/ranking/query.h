// A ranking query and its answer. proto/citecast/v1/ranking.proto gives the
// meaning of each field.

#ifndef CITECAST_CORE_RANKING_QUERY_H_
#define CITECAST_CORE_RANKING_QUERY_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "core/events/settings.h"
#include "core/ranking/row_filter.h"

namespace citecast {

struct Query {
  size_t top = 0;
  std::string title;
  std::string abstract;
  std::vector<std::string> authors;
  std::vector<float> topics;
  std::string like;
  std::vector<std::string> references;
  std::vector<std::string> candidates;
  std::vector<std::string> exclude;
  RowFilter filter;
  bool explain = false;
};

struct Reason {
  struct Witness {
    std::string id;
    std::string title;

    bool operator==(const Witness&) const = default;
  };

  Family family = Family::kGraph;
  double score = 0;
  std::string evidence;
  std::vector<Witness> papers;

  bool operator==(const Reason&) const = default;
};

struct RankedPaper {
  std::string id;
  std::string title;
  double probability = 0;
  absl::Time time;
  uint32_t citations = 0;
  bool unknown = false;
  std::vector<Reason> reasons;

  bool operator==(const RankedPaper&) const = default;
};

struct Ranking {
  std::vector<RankedPaper> papers;  // Best first, and unknown ones last.
  std::string head;
  std::string knows;
  double log_denominator = 0;
  uint64_t sequence = 0;
  uint32_t model_version = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_QUERY_H_
