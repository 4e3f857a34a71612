#ifndef CITECAST_CLIENT_IMPORT_ROSTER_H_
#define CITECAST_CLIENT_IMPORT_ROSTER_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "client/formats/record.h"
#include "client/import/spool.h"
#include "core/events/fingerprint.h"

namespace citecast {

// The little that is kept in memory about each paper of the input: its names,
// its date, and where its records are.
class Roster {
 public:
  using Index = uint32_t;

  struct Entry {
    std::string id;
    std::optional<absl::Time> time;
    Record::Date date = Record::Date::kRough;
    Record::Kind kind = Record::Kind::kDetails;  // Of its most telling record.
    bool cited = false;                          // Which can make it a paper.
    // Twice the number of the first record of that kind, so that another entry
    // can go just after it.
    uint64_t order = 0;
    Spool::Place last_record;
    Index merged_into = 0;  // Itself, unless an alias has joined it to another.
    Index next_merged = 0;  // A ring of the entries that are one paper.

    bool is_paper() const { return kind != Record::Kind::kDetails || cited; }
  };

  // The entry of the record's paper, made or merged as need be.
  Entry& Enter(const Record& record);
  // The entry with this id, made if there is none.
  Index Mention(const std::string& id);

  struct Found {
    // Empty if the reference stands for no entry, or for several.
    std::optional<Index> entry;
    // It is known to be a paper's own id, just as spelled.
    bool is_own_id = false;
  };
  // Look up ids and MatchKey()s.
  std::optional<Index> Search(absl::string_view reference) const;
  std::vector<Found> Find(const std::vector<std::string>& references) const;
  // Lets Find() answer for these papers' own ids without reading their entries.
  // Nothing may be entered afterwards.
  void MarkOwnIds(const std::vector<Index>& papers);
  // The entries that are papers, in the order of the input.
  std::vector<Index> Papers() const;

  Entry& operator[](Index index) { return entries_[index]; }
  const Entry& operator[](Index index) const { return entries_[index]; }
  size_t size() const { return entries_.size(); }

 private:
  Index Name(const std::string& id, std::optional<Index> paper);
  Index Root(Index index) const;
  Index Merge(Index a, Index b);

  std::deque<Entry> entries_;
  std::vector<uint8_t> depths_;  // Bounds on the chains of `merged_into`.
  struct Named {
    Index index;
    bool is_own_id = false;
  };
  absl::flat_hash_map<Fingerprint, Named> names_;
  // Up to two entries for each: enough to tell that it is not unique.
  absl::flat_hash_map<Fingerprint, std::pair<Index, Index>> matches_;
  uint64_t records_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_IMPORT_ROSTER_H_
