#include "client/formats/bibtex/entry_ids.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/events/ids.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

std::string WithoutTex(absl::string_view value) {
  return absl::StrReplaceAll(value, {{"\\textunderscore ", "_"},
                                     {"\\textunderscore", "_"},
                                     {"\\textless", "<"},
                                     {"\\textgreater", ">"},
                                     {"\\url", " "},
                                     {"\\href{", " "},
                                     {"\\doi", " "},
                                     {"}{", " "},
                                     {"\\", ""},
                                     {"{", ""},
                                     {"}", ""},
                                     {"$", ""},
                                     {"~", " "}});
}

// A DOI may itself end in a bracket, but only in one that it opened.
absl::string_view WithoutPunctuation(absl::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of("([\""), word.size()));
  word = word.substr(0, word.find_last_not_of(".,;]\"") + 1);
  if (std::ranges::count(word, ')') > std::ranges::count(word, '(')) {
    absl::ConsumeSuffix(&word, ")");
  }
  return word;
}

std::optional<KnownId> IdInWord(absl::string_view word) {
  if (word.size() > kMaxIdBytes) return std::nullopt;
  word = WithoutPunctuation(word);
  absl::ConsumePrefix(&word, "abs/");  // As DBLP writes it.
  if (std::optional<KnownId> id = ParseId(word)) return id;
  // Many publishers' addresses end in the DOI.
  const size_t slash = word.find("/10.");
  if (slash == absl::string_view::npos) return std::nullopt;
  word.remove_prefix(slash + 1);
  return ParseId(word.substr(0, word.find_first_of("?#")));
}

}  // namespace

std::vector<std::string> EntryIds(const BibFields& fields) {
  const auto field = [&fields](const char* name) {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : WithoutTex(found->second);
  };
  std::map<IdScheme, std::string> ids;  // The first of each scheme.
  const auto scan = [&ids](const std::string& text, bool may_be_arxiv) {
    // Elsewhere, what looks like an arXiv id may be any number.
    may_be_arxiv |= absl::StrContains(absl::AsciiStrToLower(text), "arxiv");
    for (const absl::string_view word :
         absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
      std::optional<KnownId> id = IdInWord(word);
      if (id && (id->scheme == IdScheme::kDoi ||
                 (id->scheme == IdScheme::kArxiv && may_be_arxiv))) {
        ids.emplace(id->scheme, std::move(id->text));
      }
    }
  };

  scan(field("doi"), false);
  const std::string archive =
      absl::AsciiStrToLower(field("archiveprefix") + field("eprinttype"));
  const bool on_arxiv = archive.empty() || absl::StrContains(archive, "arxiv");
  scan(field("eprint"), on_arxiv);
  // An old id may have its subject in a field of its own.
  scan(absl::StrCat(field("primaryclass"), "/", field("eprint")), on_arxiv);
  scan(field("arxivid"), true);
  if (field("journal") == "CoRR") scan(field("volume"), true);
  for (const char* name :
       {"url", "journal", "journaltitle", "howpublished", "note"}) {
    scan(field(name), false);
  }

  std::vector<std::string> list;
  list.reserve(ids.size());
  for (auto& [scheme, id] : ids) list.push_back(std::move(id));
  return list;
}

}  // namespace citecast
