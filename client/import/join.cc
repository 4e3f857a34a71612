#include "client/import/join.h"

#include <algorithm>
#include <iterator>
#include <queue>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

template <typename Field>
void Fill(Field& field, Field& earlier) {
  if (field.empty()) field.swap(earlier);
}

// Reads the records from last to first, and notes each reference's origin.
absl::Status Gather(const Roster& roster, const Spool& spool,
                    Roster::Index index, JoinedPaper& joined,
                    std::vector<Origin>& origins) {
  const auto earlier = [](Spool::Place a, Spool::Place b) {
    return a.offset < b.offset;
  };
  std::priority_queue<Spool::Place, std::vector<Spool::Place>,
                      decltype(earlier)>
      places;
  Roster::Index member = index;
  do {
    if (roster[member].last_record.bytes > 0)
      places.push(roster[member].last_record);
    member = roster[member].next_merged;
  } while (member != index);

  PaperEvent& paper = joined.paper;
  joined.only_cited = places.empty();
  if (joined.only_cited) paper = {};
  PaperEvent record;
  absl::flat_hash_set<std::string> names;
  std::vector<std::string> aliases;
  const auto add_name = [&](const std::string& name) {
    if (name == roster[index].id) return;
    if (names.empty()) names.insert(IdKey(roster[index].id));
    if (names.insert(IdKey(name)).second) aliases.push_back(name);
  };
  for (bool last = true; !places.empty(); last = false) {
    PaperEvent& read = last ? paper : record;
    ASSIGN_OR_RETURN(const Spool::Links links, spool.Read(places.top(), read));
    places.pop();
    if (links.previous.bytes > 0) places.push(links.previous);
    joined.origin = links.origin;
    add_name(read.id);
    std::for_each(read.aliases.begin(), read.aliases.end(), add_name);
    origins.insert(origins.end(), read.references.size(), links.origin);
    std::reverse(read.references.begin(), read.references.end());
    if (last) continue;
    Fill(paper.title, record.title);
    Fill(paper.abstract, record.abstract);
    Fill(paper.authors, record.authors);
    Fill(paper.topics, record.topics);
    std::move(record.references.begin(), record.references.end(),
              std::back_inserter(paper.references));
  }
  std::reverse(paper.references.begin(), paper.references.end());
  std::reverse(origins.begin(), origins.end());
  paper.aliases = std::move(aliases);
  return absl::OkStatus();
}

void Resolve(const Roster& roster, Roster::Index index,
             const std::vector<Origin>& origins, JoinedPaper& joined) {
  std::vector<std::string>& references = joined.paper.references;
  joined.cited.clear();
  joined.other_references.clear();
  absl::flat_hash_set<Roster::Index> inside(references.size());
  absl::flat_hash_set<std::string> outside;
  const std::vector<Roster::Found> found = roster.Find(references);
  size_t kept = 0;
  for (size_t i = 0; i < references.size(); ++i) {
    const std::string& id = references[i];
    const auto remark = [&](Finding finding) {
      joined.other_references.push_back(
          {finding, origins[i],
           std::string(absl::StripPrefix(id, kMatchPrefix))});
    };
    const std::optional<Roster::Index> cited = found[i].entry;
    if (cited == index) {
      remark(Finding::kSelfCitation);
    } else if (!cited && absl::StartsWith(id, kMatchPrefix)) {
      remark(Finding::kNoId);
    } else if (cited ? !inside.insert(*cited).second
                     : !outside.insert(IdKey(id)).second) {
      remark(Finding::kRepeated);
    } else if (found[i].is_own_id || (cited && roster[*cited].is_paper())) {
      joined.cited.push_back(*cited);
      references[kept++] = found[i].is_own_id ? id : roster[*cited].id;
    } else {
      remark(Finding::kOutside);
      references[kept++] = id;
    }
  }
  references.resize(kept);
}

}  // namespace

absl::Status Join(const Roster& roster, const Spool& spool, Roster::Index index,
                  JoinedPaper& joined) {
  std::vector<Origin> origins;
  RETURN_IF_ERROR(Gather(roster, spool, index, joined, origins));
  const Roster::Entry& entry = roster[index];
  joined.paper.id = entry.id;
  joined.paper.time = entry.time;
  joined.paper.tentative_time = entry.time && entry.date != Record::Date::kOwn;
  Resolve(roster, index, origins, joined);
  return absl::OkStatus();
}

}  // namespace citecast
