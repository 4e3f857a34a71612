#include "client/formats/bibtex/writer.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

// BibTeX counts even escaped braces, so they are spelled as commands.
std::string Escaped(absl::string_view text) {
  std::string line = absl::StrReplaceAll(text, {{"\\", "\\textbackslash{}"},
                                                {"{", "\\textbraceleft{}"},
                                                {"}", "\\textbraceright{}"},
                                                {"~", "\\textasciitilde{}"},
                                                {"^", "\\textasciicircum{}"},
                                                {"<", "\\textless{}"},
                                                {">", "\\textgreater{}"},
                                                {"|", "\\textbar{}"},
                                                {"#", "\\#"},
                                                {"$", "\\$"},
                                                {"%", "\\%"},
                                                {"&", "\\&"},
                                                {"_", "\\_"}});
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return line;
}

// In braces if BibTeX would split it in two, or refuse its commas.
void AppendAuthor(std::string* list, const std::string& author) {
  const std::string name = Escaped(author);
  const bool whole =
      absl::StrContains(absl::AsciiStrToLower(absl::StrCat(" ", name, " ")),
                        " and ") ||
      std::ranges::count(name, ',') > 1 || name.ends_with(',');
  absl::StrAppend(list, whole ? "{" : "", name, whole ? "}" : "");
}

std::string KeyLetters(absl::string_view text) {
  std::string letters = absl::AsciiStrToLower(text);
  std::erase_if(letters, [](char c) { return !absl::ascii_isalpha(c); });
  return letters;
}

// Such as "maldacena1997large".
std::string KeyStem(const PaperEvent& paper, const std::string& year) {
  constexpr size_t kShortestTitleWord = 4;
  std::string surname;
  if (!paper.authors.empty()) {
    const std::string& author = paper.authors.front();
    const absl::string_view name = absl::StripAsciiWhitespace(
        absl::string_view(author).substr(0, author.find(',')));
    surname = KeyLetters(name.substr(name.rfind(' ') + 1));
  }
  std::string stem = (surname.empty() ? "paper" : surname) + year;
  for (const absl::string_view word : absl::StrSplit(paper.title, ' ')) {
    const std::string letters = KeyLetters(word);
    if (letters.size() >= kShortestTitleWord) return stem + letters;
  }
  return stem;
}

// Styles take these fields verbatim, so an id that needs escapes is left out.
std::map<IdScheme, std::string> VerbatimIds(const PaperEvent& paper) {
  std::map<IdScheme, std::string> ids;
  const auto add = [&ids](const std::string& spelling) {
    std::optional<KnownId> id = ParseId(spelling);
    if (id && id->text.find_first_of("\\{}%#$^~&") == std::string::npos &&
        std::ranges::all_of(id->text, absl::ascii_isgraph)) {
      ids.emplace(id->scheme, std::move(id->text));
    }
  };
  add(paper.id);
  std::ranges::for_each(paper.aliases, add);
  return ids;
}

}  // namespace

std::string BibtexWriter::Entry(const PaperEvent& paper) {
  const std::string year =
      paper.time ? absl::FormatTime("%Y", *paper.time, absl::UTCTimeZone())
                 : "";
  const std::string stem = KeyStem(paper, year);
  std::string entry = "@misc{" + stem;
  if (const int uses = ++key_uses_[stem]; uses > 1) {
    absl::StrAppend(&entry, "-", uses);
  }
  const auto add = [&entry](const char* field, const std::string& value) {
    if (value.empty()) return;
    absl::StrAppend(&entry, ",\n  ", field, " = {", value, "}");
  };
  // The inner braces keep its letter case.
  if (!paper.title.empty()) {
    add("title", absl::StrCat("{", Escaped(paper.title), "}"));
  }
  add("author", absl::StrJoin(paper.authors, " and ", AppendAuthor));
  add("year", year);
  const std::map<IdScheme, std::string> ids = VerbatimIds(paper);
  for (const auto& [scheme, id] : ids) {
    switch (scheme) {
      case IdScheme::kDoi:
        add("doi", id);
        break;
      case IdScheme::kArxiv:
        add("eprint", id);
        add("archiveprefix", "arXiv");
        break;
      case IdScheme::kOpenAlex:
        add("url", "https://openalex.org/" + id);
        break;
    }
  }
  if (ids.empty()) add("note", Escaped(paper.id));
  return entry + "\n}\n\n";
}

}  // namespace citecast
