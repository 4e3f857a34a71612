// What every reader makes of its format, and where it sends it.

#ifndef CITECAST_CLIENT_FORMATS_RECORD_H_
#define CITECAST_CLIENT_FORMATS_RECORD_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/events/event.h"

namespace citecast {

// Some of what a file says about one paper. Records that share an id or an
// alias are joined later, so a reader keeps nothing from one to the next.
struct Record {
  enum class Kind : uint8_t {
    kPaper,      // The paper's own record.
    kCitations,  // A row of an edge list: `paper.id` cites `paper.references`.
    kDetails,    // Facts, such as a date or an abstract, that make no paper.
  };
  // Of a paper's dates the best is kept, and of equal ones the last.
  enum class Date : uint8_t {
    kRough,    // Worked out from other dates, and only to the month or year.
    kDerived,  // Worked out, or standing in for the date of publication.
    kListed,   // Given beside a citation.
    kOwn,      // Given as the paper's date.
  };

  Kind kind = Kind::kPaper;
  PaperEvent paper;
  Date date = Date::kOwn;
  // Set with MatchKey(), where references may name the paper by description.
  std::string match_key;
  uint64_t line = 0;  // Where the record starts, from 1.
};

// A description of a paper, such as its first author, year, volume and page.
// As a reference it stands for the paper whose `match_key` it is, if there is
// exactly one. Otherwise it counts as a reference without an id.
inline constexpr absl::string_view kMatchPrefix = "\x1Fmatch:";
inline std::string MatchKey(absl::string_view description) {
  return std::string(kMatchPrefix)
      .append(description.data(), description.size());
}

enum class Remark : uint8_t {
  kBadRecord,           // Left out, and the command fails.
  kReferenceWithoutId,  // Left out.
  kFallbackDate,        // Kept, with a date that stands in for a missing one.
  kNoUsableReferences,  // About a whole file; the command fails.
  kNotice,              // Worth telling, such as columns that were ignored.
};

class RecordSink {
 public:
  virtual ~RecordSink() = default;

  // Checks the record against the limits on events itself. An error means that
  // reading must stop.
  virtual absl::Status Add(Record record) = 0;
  // `detail` names the cause, and the remedy if there is one. Line 0 is the
  // whole file.
  virtual void Note(Remark remark, uint64_t line, absl::string_view detail) = 0;
};

enum class DateOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst };

// What the user has said about the files.
struct ReadOptions {
  std::string encoding;                        // --encoding
  DateOrder date_order = DateOrder::kUnknown;  // --dates dmy|mdy
  std::map<std::string, std::string> columns;  // --column FIELD=HEADING
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_RECORD_H_
