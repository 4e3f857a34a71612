#ifndef CITECAST_CORE_GRAPH_LIBRARY_H_
#define CITECAST_CORE_GRAPH_LIBRARY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/small_array.h"
#include "core/graph/citation_graph.h"
#include "core/graph/named_references.h"
#include "core/graph/revisions.h"
#include "core/graph/timeline.h"
#include "core/topics/own_topics.h"
#include "core/topics/proportions.h"

namespace citecast {

// Where a paper's date came from, from worst to best.
enum class DateSource : uint8_t { kNone, kCiter, kReceipt, kGiven };

enum class Presence : uint8_t { kPresent, kRemoved, kMerged };

enum class TopicSource : uint8_t { kNone, kGiven, kText, kReferences };

struct PaperRecord {
  absl::string_view title() const;
  std::vector<std::string> authors() const;
  void SetHeading(absl::string_view title,
                  absl::Span<const std::string> authors);
  std::vector<std::string> aliases() const;
  void AddAlias(absl::string_view alias);

  std::string id;
  SmallArray<char> other_ids;  // The aliases.
  SmallArray<char> heading;    // The title and the authors.
  // The abstract is not kept in memory. This is the number of the event that
  // has it, or 0.
  uint64_t abstract_event = 0;
  uint32_t abstract_hash = 0;
  TopicSource topic_source = TopicSource::kNone;
  DateSource date_source = DateSource::kNone;
  Presence presence = Presence::kPresent;
};

// Stands for an id in any of its spellings, in less memory.
using IdHash = std::array<uint32_t, 3>;
IdHash HashId(absl::string_view id);

// Everything that events have said about papers and citations. LibraryEditor
// changes it. A paper keeps its index for good, even once removed or merged.
struct Library {
  // The paper with this id or alias, present or removed.
  std::optional<PaperIndex> Lookup(absl::string_view id) const;
  // The same for many, sooner than one by one.
  std::vector<std::optional<PaperIndex>> LookupAll(
      absl::Span<const std::string> names) const;
  // As Lookup(), but only if present.
  std::optional<PaperIndex> Find(absl::string_view id) const;
  // As Find(), with a NotFound error that names `field`.
  absl::StatusOr<PaperIndex> Require(absl::string_view field,
                                     absl::string_view id) const;

  bool present(PaperIndex paper) const {
    return papers[paper].presence == Presence::kPresent;
  }
  // Its topics as a citer. The mean of its references would give them away.
  Proportions CitingTopics(PaperIndex paper) const;
  // Sets a paper's own topics, and counts the revision.
  void ReplaceTopics(PaperIndex paper, Shares shares);

  std::vector<PaperRecord> papers;
  size_t present_papers = 0;
  absl::flat_hash_map<IdHash, PaperIndex> ids;
  size_t topics = 0;  // How many there are; 0 until known.
  // Whichever happens first rules out the other.
  bool topics_given = false;
  bool topics_learned = false;
  OwnTopics own_topics;
  Revisions topic_revisions;
  CitationGraph graph;
  Timeline timeline;
  NamedReferences waiting;    // To papers that have not arrived.
  NamedReferences suspended;  // To removed papers, in case they come back.
  NamedReferences removed;    // Removed one by one, to keep them out.
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_LIBRARY_H_
