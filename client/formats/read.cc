#include "client/formats/read.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/json/read_json.h"
#include "client/formats/peekable_source.h"
#include "client/formats/tables/read_tables.h"

namespace citecast {
namespace {

constexpr size_t kHeadBytes = 64 << 10;

bool IsJson(absl::string_view head) {
  head = absl::StripLeadingAsciiWhitespace(head);
  // The readers of tables explain text that is UTF-16 or binary.
  if (absl::StrContains(head.substr(0, 2), '\0')) return false;
  if (head.empty() || head[0] == '{') return true;
  if (absl::ConsumePrefix(&head, "[")) {
    // A table's title may be in brackets too.
    head = absl::StripLeadingAsciiWhitespace(head);
    if (head.empty() || absl::StrContains("{[]\"", head[0]) ||
        absl::StartsWith(head, "null")) {
      return true;
    }
  }
  // JSON Lines under a title, or with a broken start.
  int lines_left = 5;
  for (absl::string_view line :
       absl::StrSplit(head, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    line = absl::StripAsciiWhitespace(line);
    if (absl::StartsWith(line, "{\"") && absl::EndsWith(line, "}")) return true;
    if (--lines_left == 0) break;
  }
  return false;
}

}  // namespace

absl::Status ReadRecords(TextSource& text, const ReadOptions& options,
                         RecordSink& sink) {
  PeekableSource start(text, kHeadBytes);
  return IsJson(start.head()) ? ReadJson(start, options, sink)
                              : ReadTables(start.head(), start, options, sink);
}

}  // namespace citecast
