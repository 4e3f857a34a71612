#include "core/graph/library_editor.h"

#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/sorted.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/events/dates.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

// A leap year, so that last year's paper is not late where dates are years.
constexpr absl::Duration kLate = absl::Hours(24 * 366);

// An empty value erases nothing.
template <typename Field>
bool Takes(const Field& field, const Field& value, bool replaces) {
  return !value.empty() && field != value && (replaces || field.empty());
}

// Each returns whether the record changed.

bool OfferHeading(PaperRecord& record, absl::string_view title,
                  const std::vector<std::string>& authors, bool replaces) {
  const std::vector<std::string> stored = record.authors();
  const bool takes_title = Takes(record.title(), title, replaces);
  const bool takes_authors = Takes(stored, authors, replaces);
  if (!takes_title && !takes_authors) return false;
  record.SetHeading(takes_title ? title : record.title(),
                    takes_authors ? authors : stored);
  return true;
}

bool OfferAbstract(PaperRecord& record, uint64_t event, uint32_t hash,
                   bool replaces) {
  const bool had_none = record.abstract_event == 0;
  if (event == 0 || !(replaces || had_none)) return false;
  record.abstract_event = event;
  return std::exchange(record.abstract_hash, hash) != hash || had_none;
}

}  // namespace

absl::StatusOr<ReferenceCounts> LibraryEditor::Apply(const PaperEvent& paper) {
  const Proportions topics = Normalize(paper.topics);
  if (library_.topics_learned && !topics.empty()) {
    return absl::FailedPreconditionError(
        "topics: this library has learned its topics from text, so a paper "
        "cannot bring its own");
  }
  if (library_.topics > 0) {
    RETURN_IF_ERROR(ValidateTopicCount(paper.topics.size(), library_.topics));
  }
  ASSIGN_OR_RETURN(const PaperIndex index,
                   Identify("id", paper.id, paper.aliases));
  PaperRecord& record = library_.papers[index];
  if (!paper.time) {
    OfferDate(index, event_.received, DateSource::kReceipt);
  } else {
    if (CorrectsDate(paper, index)) record.date_source = DateSource::kNone;
    OfferDate(index, *paper.time, DateSource::kGiven);
  }
  if (!topics.empty()) {
    library_.topics = paper.topics.size();
    library_.topics_given = true;
    SetTopics(index, topics);
  }
  const bool new_abstract =
      OfferAbstract(record, paper.abstract.empty() ? 0 : number_,
                    XXH3_64bits(paper.abstract.data(), paper.abstract.size()),
                    /*replaces=*/true);
  if (OfferHeading(record, paper.title, paper.authors, /*replaces=*/true) ||
      new_abstract) {
    listener_.TextChanged(
        index, new_abstract ? AbstractSource(paper.abstract) : index);
  }
  return Cite(index, paper.references);
}

absl::StatusOr<ReferenceCounts> LibraryEditor::Apply(
    const CitationEvent& citation) {
  ASSIGN_OR_RETURN(const PaperIndex citer,
                   Identify("citer", citation.citer, {}));
  OfferDate(citer, citation.time.value_or(event_.received),
            citation.time ? DateSource::kGiven : DateSource::kReceipt);
  return Cite(citer, {&citation.cited, 1});
}

absl::StatusOr<ReferenceCounts> LibraryEditor::Apply(
    const RemovalEvent& removal) {
  ASSIGN_OR_RETURN(const PaperIndex paper, library_.Require("id", removal.id));
  if (removal.cited.empty()) {
    RemovePaper(paper);
  } else {
    RETURN_IF_ERROR(RemoveCitation(paper, removal.cited));
  }
  return ReferenceCounts{};
}

bool LibraryEditor::CorrectsDate(const PaperEvent& paper,
                                 PaperIndex index) const {
  if (library_.papers[index].date_source != DateSource::kGiven) return false;
  const absl::Time stored = library_.timeline.date(index);
  return !paper.tentative_time && *paper.time != stored &&
         (event_.force || !IsVaguer(*paper.time, stored));
}

absl::StatusOr<PaperIndex> LibraryEditor::Identify(
    absl::string_view field, const std::string& id,
    absl::Span<const std::string> aliases) {
  std::vector<PaperIndex> records;
  for (size_t i = 0; i <= aliases.size(); ++i) {
    const std::string& name = i == 0 ? id : aliases[i - 1];
    const std::optional<PaperIndex> found = library_.Lookup(name);
    if (!found) continue;
    if (!library_.present(*found) && !event_.force) {
      return absl::FailedPreconditionError(
          absl::StrCat(i == 0 ? field : "aliases", ": paper ", Quoted(name),
                       " was removed; send it with force to bring it back"));
    }
    records.push_back(*found);
  }
  if (records.empty()) records.push_back(Create(id));

  // The first record named keeps its id and its facts. The oldest keeps its
  // index, which is in every risk set that the others are in.
  const PaperIndex named = records.front();
  SortUnique(records);
  const PaperIndex paper = records.front();
  for (const PaperIndex record : records) {
    if (!library_.present(record)) BringBack(record);
  }
  for (const PaperIndex record : records) {
    if (record != paper) Merge(record, paper, record == named);
  }
  Name(paper, id);
  for (const std::string& alias : aliases) Name(paper, alias);
  return paper;
}

PaperIndex LibraryEditor::Create(const std::string& id) {
  const PaperIndex paper = library_.graph.AddPaper();
  library_.papers.push_back({.id = id});
  ++library_.present_papers;
  Name(paper, id);
  return paper;
}

void LibraryEditor::Name(PaperIndex paper, const std::string& id) {
  if (!library_.ids.try_emplace(HashId(id), paper).second) return;
  PaperRecord& record = library_.papers[paper];
  if (id != record.id) record.AddAlias(id);
  for (const PaperIndex citer : library_.waiting.TakeTo(id)) {
    Connect(citer, paper);
  }
}

void LibraryEditor::BringBack(PaperIndex paper) {
  library_.papers[paper].presence = Presence::kPresent;
  ++library_.present_papers;
  library_.graph.MarkChanged(paper);
  listener_.TopicsChanged(paper);
  for (const PaperIndex citer :
       library_.suspended.TakeTo(library_.papers[paper].id)) {
    Connect(citer, paper);
  }
}

void LibraryEditor::Merge(PaperIndex from, PaperIndex into, bool from_wins) {
  const PaperRecord& source = library_.papers[from];
  PaperRecord& target = library_.papers[into];
  std::vector<std::string> names = NamesOf(source.id);
  for (const std::string& name : names) library_.ids[HashId(name)] = into;
  if (from_wins) std::swap(target.id, names.back());
  for (const std::string& name : names) target.AddAlias(name);
  if (source.topic_source == TopicSource::kGiven &&
      (from_wins || target.topic_source != TopicSource::kGiven)) {
    SetTopics(into, library_.own_topics.Of(from));
  }
  const bool new_abstract = OfferAbstract(target, source.abstract_event,
                                          source.abstract_hash, from_wins);
  if (OfferHeading(target, source.title(), source.authors(), from_wins) ||
      new_abstract) {
    listener_.TextChanged(into, new_abstract ? from : into);
  }
  if (from_wins && source.date_source == target.date_source) {
    target.date_source = DateSource::kNone;
  }
  OfferDate(into, library_.timeline.date(from), source.date_source);

  // A citation that either record has is kept, whatever was removed from the
  // other.
  const Edges edges = Detach(from);
  for (const PaperIndex cited : edges.references) {
    if (cited != into) library_.graph.AddCitation(into, cited);
  }
  for (const PaperIndex citer : edges.citers) {
    if (citer != into) library_.graph.AddCitation(citer, into);
  }
  for (NamedReferences* references :
       {&library_.waiting, &library_.suspended, &library_.removed}) {
    for (const std::string& id : references->TakeFrom(from)) {
      references->Add(into, id);
    }
  }
  Clear(from, Presence::kMerged);
  listener_.Merged(from, into);
}

void LibraryEditor::Clear(PaperIndex paper, Presence presence) {
  PaperRecord& record = library_.papers[paper];
  library_.ReplaceTopics(paper, {});
  record = {.id = std::move(record.id),
            .other_ids = std::move(record.other_ids),
            .presence = presence};
  --library_.present_papers;
  library_.timeline.Withdraw(paper, library_.graph);
  listener_.TextChanged(paper, absl::string_view());
  library_.graph.MarkChanged(paper);
}

void LibraryEditor::OfferDate(PaperIndex paper, absl::Time date,
                              DateSource source) {
  DateSource& present = library_.papers[paper].date_source;
  if (source <= present) return;
  present = source;
  library_.timeline.SetDate(paper, date, source != DateSource::kCiter,
                            library_.graph);
}

void LibraryEditor::SetTopics(PaperIndex paper, Shares topics) {
  library_.papers[paper].topic_source = TopicSource::kGiven;
  // The same topics again must not undo the paper's drift.
  if (Shares(library_.own_topics.Of(paper)) == topics) return;
  library_.ReplaceTopics(paper, topics);
  listener_.TopicsChanged(paper);
}

ReferenceCounts LibraryEditor::Cite(PaperIndex citer,
                                    absl::Span<const std::string> ids) {
  ReferenceCounts counts;
  std::vector<PaperIndex> known;
  std::vector<const std::string*> unknown;
  const std::vector<std::optional<PaperIndex>> found = library_.LookupAll(ids);
  for (size_t i = 0; i < ids.size(); ++i) {
    const std::string& id = ids[i];
    if (event_.force) {
      for (const std::string& name : NamesOf(id)) {
        library_.removed.Remove(citer, name);
      }
    }
    const std::optional<PaperIndex>& cited = found[i];
    if (cited == citer) {
      ++counts.self_citations;
    } else if (cited && library_.graph.Cites(citer, *cited)) {
      ++counts.repeated;
    } else if (IsRemoved(citer, id)) {
      ++counts.removed;
    } else if (!cited) {
      unknown.push_back(&id);
    } else if (library_.present(*cited)) {
      known.push_back(*cited);
    } else {
      library_.suspended.Add(citer, library_.papers[*cited].id);
      ++counts.removed;
    }
  }

  const size_t listed = known.size();
  SortUnique(known);
  counts.repeated += listed - known.size();
  counts.added = known.size();
  if (library_.timeline.Age(citer) > kLate) {
    counts.late = known.size();
  } else if (!known.empty()) {
    listener_.WillCite(citer, known);
  }
  library_.graph.AddCitations(citer, known);

  for (const std::string* id : unknown) {
    if (!event_.create_cited) {
      ++(library_.waiting.Add(citer, *id) ? counts.waiting : counts.repeated);
    } else if (library_.Lookup(*id)) {
      ++counts.repeated;
    } else {
      const PaperIndex cited = Create(*id);
      OfferDate(cited, library_.timeline.date(citer), DateSource::kCiter);
      library_.graph.AddCitation(citer, cited);
      ++counts.added;
    }
  }
  if (counts.added > 0) listener_.HasCited(citer);
  return counts;
}

void LibraryEditor::Connect(PaperIndex citer, PaperIndex cited) {
  if (citer != cited && !IsRemoved(citer, library_.papers[cited].id)) {
    library_.graph.AddCitation(citer, cited);
  }
}

bool LibraryEditor::IsRemoved(PaperIndex citer, const std::string& id) const {
  if (!library_.removed.HasFrom(citer)) return false;
  const std::vector<std::string> names = NamesOf(id);
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return library_.removed.Contains(citer, name);
  });
}

absl::Status LibraryEditor::RemoveCitation(PaperIndex citer,
                                           const std::string& id) {
  const std::optional<PaperIndex> cited = library_.Lookup(id);
  if (cited && library_.graph.RemoveCitation(citer, *cited)) {
    listener_.CitationRemoved(citer, *cited);
  } else if (cited
                 ? !library_.suspended.Remove(citer, library_.papers[*cited].id)
                 : !library_.waiting.Remove(citer, id)) {
    return absl::NotFoundError(absl::StrCat("cited: paper ",
                                            Quoted(library_.papers[citer].id),
                                            " does not cite ", Quoted(id)));
  }
  library_.removed.Add(citer, id);
  return absl::OkStatus();
}

void LibraryEditor::RemovePaper(PaperIndex paper) {
  for (const PaperIndex citer : Detach(paper).citers) {
    library_.suspended.Add(citer, library_.papers[paper].id);
  }
  library_.waiting.TakeFrom(paper);
  library_.suspended.TakeFrom(paper);
  Clear(paper, Presence::kRemoved);
  listener_.PaperRemoved(paper);
}

LibraryEditor::Edges LibraryEditor::Detach(PaperIndex paper) {
  CitationGraph& graph = library_.graph;
  Edges edges{{graph.references(paper).begin(), graph.references(paper).end()},
              {graph.citers(paper).begin(), graph.citers(paper).end()}};
  // From the back, so that a hub's list is never shifted.
  for (size_t i = edges.citers.size(); i-- > 0;) {
    graph.RemoveCitation(edges.citers[i], paper);
  }
  for (size_t i = edges.references.size(); i-- > 0;) {
    graph.RemoveCitation(paper, edges.references[i]);
  }
  return edges;
}

std::vector<std::string> LibraryEditor::NamesOf(const std::string& id) const {
  const std::optional<PaperIndex> paper = library_.Lookup(id);
  if (!paper) return {id};
  std::vector<std::string> names = library_.papers[*paper].aliases();
  names.push_back(library_.papers[*paper].id);
  return names;
}

}  // namespace citecast
