#include "client/cli/draft.h"

#include <algorithm>
#include <cstddef>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/terminal.h"
#include "client/cli/whole_text.h"
#include "client/client.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

constexpr size_t kMaxBibBytes = size_t{64} << 20;
constexpr size_t kMaxBibEntries = kMaxReferences / 2;  // Each has two ids.
constexpr int kBrokenEntriesShown = 10;

absl::Status BadFile(const std::string& path, absl::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat(path, ": ", reason));
}

}  // namespace

absl::StatusOr<std::string> ReadDraft(const std::string& path,
                                      const std::string& encoding) {
  ASSIGN_OR_RETURN(std::string text,
                   ReadWholeText(path, encoding, kMaxAbstractBytes));
  absl::StripAsciiWhitespace(&text);
  if (text.empty()) return BadFile(path, "it has no text");
  if (text.starts_with("%PDF") || text.starts_with("{\\rtf") ||
      absl::StrContains(text, '\0')) {
    return BadFile(path, "it is not plain text; save the abstract as text");
  }
  if (!IsUtf8(text)) {
    return BadFile(path, "it is not UTF-8; name its encoding with --encoding");
  }
  return text;
}

absl::StatusOr<std::vector<BibEntry>> ReadBibliography(
    const std::string& path, const std::string& encoding) {
  ASSIGN_OR_RETURN(const std::string text,
                   ReadWholeText(path, encoding, kMaxBibBytes));
  std::vector<BibEntry> entries = ReadBibtex(text);
  if (entries.empty()) return BadFile(path, "it has no BibTeX entries");
  if (entries.size() > kMaxBibEntries) {
    return BadFile(path,
                   absl::StrCat("it has over ", kMaxBibEntries, " entries"));
  }
  int broken = 0;
  for (BibEntry& entry : entries) {
    std::erase_if(entry.ids, [](const std::string& id) { return !IsUtf8(id); });
    if (entry.broken && ++broken <= kBrokenEntriesShown) {
      Warn(absl::StrCat(path, ":", entry.line, ": the entry ",
                        Quoted(entry.key.substr(0, kMaxIdBytes)),
                        " lacks a comma, brace or quote, and was read only up "
                        "to there"));
    }
  }
  if (broken > kBrokenEntriesShown) {
    Warn(absl::StrCat(path, ": ", broken, " entries are broken in all"));
  }
  return entries;
}

absl::StatusOr<std::string> BibliographyCoverage(
    const Client& client, const std::vector<BibEntry>& entries,
    uint64_t min_sequence) {
  v1::Query query;
  query.set_min_sequence(min_sequence);
  for (const BibEntry& entry : entries) {
    query.mutable_candidates()->Add(entry.ids.begin(), entry.ids.end());
  }
  ASSIGN_OR_RETURN(const v1::Ranking ranking, client.Rank(query));
  absl::flat_hash_set<absl::string_view> absent;
  for (const v1::RankedPaper& paper : ranking.papers()) {
    if (paper.unknown()) absent.insert(paper.id());
  }
  const auto is_absent = [&absent](const std::string& id) {
    return absent.contains(id);
  };
  size_t without_id = 0;
  size_t unknown = 0;
  for (const BibEntry& entry : entries) {
    if (entry.ids.empty()) {
      ++without_id;
    } else if (std::ranges::all_of(entry.ids, is_absent)) {
      ++unknown;
    }
  }
  return absl::StrCat("BibTeX entries: ", entries.size() - unknown - without_id,
                      " used, ", unknown, " not in the library, ", without_id,
                      " without a DOI or arXiv id");
}

}  // namespace citecast
