#include "core/text/authors.h"

#include <unicode/utf8.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/sorted.h"
#include "core/text/words.h"

namespace citecast {
namespace {

std::vector<std::string> NameWords(absl::string_view text) {
  std::vector<std::string> words;
  ForEachWord(text, [&](absl::string_view word) {
    if (word != "jr" && word != "sr" && word != "iii")
      words.push_back(Unaccented(word));
  });
  return words;
}

// As in "E", "JA" or "J.-P.".
bool IsInitials(absl::string_view word) {
  return std::count_if(word.begin(), word.end(), absl::ascii_isupper) <=
             std::max<ptrdiff_t>(2,
                                 std::count(word.begin(), word.end(), '.')) &&
         std::all_of(word.begin(), word.end(), [](char c) {
           return absl::ascii_isupper(c) || c == '.' || c == '-';
         });
}

// Where given names follow the surname, as in "Witten, E." or "Smith J. A.",
// the place between them. Otherwise the end.
size_t SurnameEnd(absl::string_view name) {
  if (const size_t comma = name.find(','); comma != absl::string_view::npos)
    return comma;
  if (std::none_of(name.begin(), name.end(), absl::ascii_islower))
    return name.size();
  for (size_t space = name.rfind(' ');
       space != absl::string_view::npos && IsInitials(name.substr(space + 1));
       space = name.rfind(' ')) {
    name = name.substr(0, space);
  }
  return name.size();
}

// With its space; empty for a key of one word.
absl::string_view InitialOf(absl::string_view key) {
  return key.substr(0, key.rfind(' ') + 1);
}

}  // namespace

std::string AuthorKey(absl::string_view name) {
  if (std::any_of(name.begin(), name.end(), absl::ascii_isdigit)) {
    return absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
  }
  const size_t end = SurnameEnd(name);
  std::vector<std::string> words = NameWords(name.substr(0, end));
  if (words.empty()) return "";
  const std::vector<std::string> given = NameWords(name.substr(end));
  words.insert(words.begin(), given.begin(), given.end());
  if (words.size() == 1) return words[0];
  const size_t initial = 1 + U8_COUNT_TRAIL_BYTES_UNSAFE(words[0][0]);
  return absl::StrCat(words[0].substr(0, initial), " ", words.back());
}

void Authors::Set(uint32_t paper, absl::Span<const std::string> names) {
  for (const Author author : Of(paper)) EraseSorted(papers[author], paper);
  if (paper >= by_paper.size()) by_paper.resize(paper + 1);
  std::vector<Author> authors;
  for (const std::string& name : names) {
    std::string key = AuthorKey(name);
    if (key.empty()) continue;
    const auto [entry, is_new] =
        keys.try_emplace(std::move(key), papers.size());
    if (is_new) {
      papers.emplace_back();
      initials.emplace(InitialOf(entry->first));
    }
    const Author author = entry->second;
    if (InsertSorted(papers[author], paper)) authors.push_back(author);
  }
  SortUnique(authors);
  by_paper[paper] = SmallArray<Author>(authors);
}

std::vector<Author> Authors::Find(absl::Span<const std::string> names) const {
  std::vector<Author> authors;
  for (const std::string& name : names) {
    if (const auto found = keys.find(AuthorKey(name)); found != keys.end()) {
      authors.push_back(found->second);
    }
  }
  SortUnique(authors);
  return authors;
}

std::vector<Author> Authors::WithSurname(absl::string_view surname) const {
  std::vector<Author> authors;
  for (const std::string& initial : initials) {
    const auto found = keys.find(absl::StrCat(initial, surname));
    if (found != keys.end()) authors.push_back(found->second);
  }
  return authors;
}

void Authors::ListInitials() {
  for (const auto& [key, author] : keys) initials.emplace(InitialOf(key));
}

absl::Span<const Author> Authors::Of(uint32_t paper) const {
  if (paper >= by_paper.size()) return {};
  return by_paper[paper];
}

}  // namespace citecast
