#ifndef CITECAST_CORE_GRAPH_NAMED_REFERENCES_H_
#define CITECAST_CORE_GRAPH_NAMED_REFERENCES_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/strings/string_view.h"
#include "core/graph/citation_graph.h"

namespace citecast {

// A set of references that are not citations in the graph, each from a paper to
// an id, which can be looked up from either end. Ids are kept as IdKey() spells
// them.
class NamedReferences {
 public:
  NamedReferences() = default;
  NamedReferences(NamedReferences&&) = default;
  NamedReferences& operator=(NamedReferences&&) = default;

  // Each returns false if that was already so.
  bool Add(PaperIndex citer, absl::string_view id);
  bool Remove(PaperIndex citer, absl::string_view id);

  bool Contains(PaperIndex citer, absl::string_view id) const;
  bool HasFrom(PaperIndex citer) const { return ids_.contains(citer); }
  // The ids that `citer` refers to, in the order added.
  std::vector<std::string> From(PaperIndex citer) const;
  // The papers that have any, in no order.
  std::vector<PaperIndex> Citers() const;
  size_t size() const { return size_; }

  // Each removes references, and returns their other ends.
  std::vector<PaperIndex> TakeTo(absl::string_view id);
  std::vector<std::string> TakeFrom(PaperIndex citer);

 private:
  void Unlist(PaperIndex citer, const std::string* id);

  absl::node_hash_map<std::string, std::vector<PaperIndex>> citers_;
  // Points to keys of `citers_`.
  absl::flat_hash_map<PaperIndex, std::vector<const std::string*>> ids_;
  size_t size_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_NAMED_REFERENCES_H_
