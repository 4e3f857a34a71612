// The engine's reports on single papers. Abstracts are read after the lock is
// released, as they come from the disk.

#include "core/engine/paper_reports.h"

#include <string>
#include <utility>
#include <vector>

#include "core/base/status_macros.h"
#include "core/engine/engine.h"

namespace citecast {
namespace {

// An allowance for an abstract that has not been read yet.
constexpr size_t kUsualAbstractBytes = 1000;

PaperEvent Describe(const Library& library, PaperIndex paper) {
  PaperEvent event = HeadingOf(library, paper);
  for (const PaperIndex cited : library.graph.references(paper)) {
    event.references.push_back(library.papers[cited].id);
  }
  if (library.own_topics.Has(paper))
    event.topics = Dense(library.own_topics.Of(paper), library.topics);
  return event;
}

}  // namespace

PaperEvent HeadingOf(const Library& library, PaperIndex paper) {
  const PaperRecord& record = library.papers[paper];
  return {.id = record.id,
          .time = library.timeline.date(paper),
          .title = std::string(record.title()),
          .authors = record.authors(),
          .aliases = record.aliases()};
}

absl::Status Engine::ReadAbstract(uint64_t event, PaperEvent& paper) const {
  if (event == 0 || !hooks_.read_abstract) return absl::OkStatus();
  ASSIGN_OR_RETURN(paper.abstract, hooks_.read_abstract(event));
  return absl::OkStatus();
}

absl::StatusOr<PaperReport> Engine::GetPaper(absl::string_view id) const {
  PaperReport report;
  uint64_t abstract = 0;
  {
    const absl::ReaderMutexLock lock(&mutex_);
    const Library& library = state_.library;
    ASSIGN_OR_RETURN(const PaperIndex paper, library.Require("id", id));
    const PaperRecord& record = library.papers[paper];
    abstract = record.abstract_event;
    report = {.paper = Describe(library, paper),
              .waiting_references = library.waiting.From(paper),
              .links = library.graph.statistics(paper),
              .topic_source = record.topic_source};
    report.current_topics =
        state_.features.topics.Row(paper, library.own_topics.Of(paper));
  }
  RETURN_IF_ERROR(ReadAbstract(abstract, report.paper));
  return report;
}

std::vector<PaperEvent> Engine::ExportPapers(PaperIndex& next, size_t max_bytes,
                                             absl::Status& status) const {
  std::vector<PaperEvent> papers;
  std::vector<std::pair<PaperIndex, uint64_t>> abstracts;
  {
    const absl::ReaderMutexLock lock(&mutex_);
    const Library& library = state_.library;
    for (size_t bytes = 0; next < library.papers.size() && bytes < max_bytes;
         ++next) {
      if (!library.present(next)) continue;
      const PaperRecord& record = library.papers[next];
      PaperEvent& paper = papers.emplace_back(Describe(library, next));
      // Topics that were learned here are no part of the record.
      if (record.topic_source != TopicSource::kGiven) paper.topics.clear();
      for (std::string& id : library.waiting.From(next))
        paper.references.push_back(std::move(id));
      abstracts.emplace_back(next, record.abstract_event);
      bytes += BytesOf(paper) + kUsualAbstractBytes;
    }
  }
  for (size_t i = 0, bytes = 0; i < papers.size();
       bytes += BytesOf(papers[i++])) {
    if (bytes >= max_bytes) {
      next = abstracts[i].first;
      papers.resize(i);
      break;
    }
    status.Update(ReadAbstract(abstracts[i].second, papers[i]));
  }
  return papers;
}

}  // namespace citecast
