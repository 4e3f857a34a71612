#ifndef CITECAST_CORE_GRAPH_LIBRARY_EDITOR_H_
#define CITECAST_CORE_GRAPH_LIBRARY_EDITOR_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/events/event.h"
#include "core/events/receipt.h"
#include "core/graph/library.h"
#include "core/text/corpus.h"

namespace citecast {

// Hears what an event does to the library, as it happens.
class LibraryListener {
 public:
  virtual ~LibraryListener() = default;

  // `citer` is about to cite these papers, which are ascending and were already
  // in the library. Not called for a citer that is over a year old.
  virtual void WillCite(PaperIndex citer,
                        absl::Span<const PaperIndex> cited) = 0;
  // After an event has added references to the paper.
  virtual void HasCited(PaperIndex citer) = 0;
  // Its given topics, that is.
  virtual void TopicsChanged(PaperIndex paper) = 0;
  // Its title, abstract or authors.
  virtual void TextChanged(PaperIndex paper, AbstractSource abstract) = 0;
  virtual void CitationRemoved(PaperIndex citer, PaperIndex cited) = 0;
  virtual void PaperRemoved(PaperIndex paper) = 0;
  // `from` arrived after `into`, which now has its citations.
  virtual void Merged(PaperIndex from, PaperIndex into) = 0;
};

// Applies one valid event to a library, by the rules in docs/events.md. After
// an error nothing has changed. It borrows all that it is given.
class LibraryEditor {
 public:
  // `number` counts events from 1.
  LibraryEditor(Library& library, LibraryListener& listener, const Event& event,
                uint64_t number)
      : library_(library),
        listener_(listener),
        event_(event),
        number_(number) {}

  absl::StatusOr<ReferenceCounts> Apply(const PaperEvent& paper);
  absl::StatusOr<ReferenceCounts> Apply(const CitationEvent& citation);
  absl::StatusOr<ReferenceCounts> Apply(const RemovalEvent& removal);

 private:
  // The one present paper that goes by all these names, once it has been made,
  // brought back or merged as need be. `field` names the first of them.
  absl::StatusOr<PaperIndex> Identify(absl::string_view field,
                                      const std::string& id,
                                      absl::Span<const std::string> aliases);
  PaperIndex Create(const std::string& id);
  void Name(PaperIndex paper, const std::string& id);
  void BringBack(PaperIndex paper);
  // Where both records have a field, that of `from` is kept if `from_wins`.
  void Merge(PaperIndex from, PaperIndex into, bool from_wins);
  // Leaves the record with its names only.
  void Clear(PaperIndex paper, Presence presence);

  // Whether the paper's time replaces a given one.
  bool CorrectsDate(const PaperEvent& paper, PaperIndex index) const;
  // Takes the date if its source is better than that of the present one.
  void OfferDate(PaperIndex paper, absl::Time date, DateSource source);
  void SetTopics(PaperIndex paper, Shares topics);

  ReferenceCounts Cite(PaperIndex citer, absl::Span<const std::string> ids);
  // Adds a citation unless it is a loop or was removed.
  void Connect(PaperIndex citer, PaperIndex cited);
  // Whether a reference to `id`, or to another name of its paper, was removed.
  bool IsRemoved(PaperIndex citer, const std::string& id) const;
  absl::Status RemoveCitation(PaperIndex citer, const std::string& id);
  void RemovePaper(PaperIndex paper);

  struct Edges {
    std::vector<PaperIndex> references;
    std::vector<PaperIndex> citers;
  };
  // Takes all of a paper's citations out of the graph.
  Edges Detach(PaperIndex paper);
  // Every id of the paper called `id`, or just `id` if there is none.
  std::vector<std::string> NamesOf(const std::string& id) const;

  Library& library_;
  LibraryListener& listener_;
  const Event& event_;
  const uint64_t number_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_LIBRARY_EDITOR_H_
