#include "client/formats/bibtex/reader.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "client/formats/bibtex/entry_ids.h"

namespace citecast {
namespace {

constexpr absl::string_view kNameEnds = " \t\r\n\"#%(),={}@";

// Takes tokens from the front of a text.
class Scanner {
 public:
  explicit Scanner(absl::string_view text) : rest_(text) {}

  absl::string_view rest() const { return rest_; }

  // Moves to the next "@" outside a comment, if there is one.
  bool FindEntry() {
    while (true) {
      TakeUntil("@%");
      if (rest_.empty() || rest_.front() == '@') return !rest_.empty();
      SkipBlanks();
    }
  }

  bool Take(char symbol) {
    SkipBlanks();
    if (rest_.empty() || rest_.front() != symbol) return false;
    rest_.remove_prefix(1);
    return true;
  }

  absl::string_view TakeUntil(absl::string_view ends) {
    const absl::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string TakeName() {
    SkipBlanks();
    return absl::AsciiStrToLower(TakeUntil(kNameEnds));
  }

  // Up to the first `close` outside braces, which is dropped.
  std::optional<absl::string_view> TakeGroup(char close) {
    size_t depth = 0;
    for (size_t i = 0; i < rest_.size(); ++i) {
      if (depth == 0 && rest_[i] == close) {
        const absl::string_view group = rest_.substr(0, i);
        rest_.remove_prefix(i + 1);
        return group;
      }
      if (rest_[i] == '{') ++depth;
      if (rest_[i] == '}' && depth > 0) --depth;
    }
    rest_.remove_prefix(rest_.size());
    return std::nullopt;
  }

  // Parts in braces, in quotes or bare, joined by "#".
  std::optional<std::string> TakeValue() {
    std::string value;
    do {
      const std::optional<absl::string_view> part = Take('{') ? TakeGroup('}')
                                                    : Take('"')
                                                        ? TakeGroup('"')
                                                        : TakeUntil(kNameEnds);
      if (!part) return std::nullopt;
      value.append(part->data(), part->size());
    } while (Take('#'));
    return value;
  }

 private:
  void SkipBlanks() {
    while (true) {
      rest_ = absl::StripLeadingAsciiWhitespace(rest_);
      if (rest_.empty() || rest_.front() != '%') return;
      TakeUntil("\r\n");
    }
  }

  absl::string_view rest_;
};

// Returns whether the entry closed as it should.
bool TakeFields(Scanner& scanner, char close, BibFields& fields) {
  while (scanner.Take(',')) {
    std::string name = scanner.TakeName();
    if (name.empty()) continue;
    if (!scanner.Take('=')) return false;
    std::optional<std::string> value = scanner.TakeValue();
    if (!value) return false;
    fields.emplace(std::move(name), *std::move(value));
  }
  return scanner.Take(close);
}

// Empty if the "@" that comes next starts something other than an entry.
std::optional<BibEntry> TakeEntry(Scanner& scanner) {
  scanner.Take('@');
  const std::string type = scanner.TakeName();
  const bool braced = scanner.Take('{');
  if (!braced && !scanner.Take('(')) return std::nullopt;
  const char close = braced ? '}' : ')';
  if (type == "comment" || type == "preamble" || type == "string") {
    scanner.TakeGroup(close);
    return std::nullopt;
  }
  BibEntry entry;
  entry.key = std::string(
      absl::StripAsciiWhitespace(scanner.TakeUntil(braced ? ",}" : ",)")));
  BibFields fields;
  entry.broken = !TakeFields(scanner, close, fields);
  entry.ids = EntryIds(fields);
  return entry;
}

// The text before the next line that starts like "@article{".
absl::string_view FirstSection(absl::string_view text) {
  for (size_t at = text.find('@', 1); at != absl::string_view::npos;
       at = text.find('@', at + 1)) {
    const size_t before = text.find_last_not_of(" \t", at - 1);
    if (before == absl::string_view::npos ||
        (text[before] != '\n' && text[before] != '\r')) {
      continue;
    }
    const size_t open =
        text.find_first_not_of(" \t", text.find_first_of(kNameEnds, at + 1));
    if (open != absl::string_view::npos &&
        (text[open] == '{' || text[open] == '(')) {
      return text.substr(0, at);
    }
  }
  return text;
}

}  // namespace

std::vector<BibEntry> ReadBibtex(absl::string_view text) {
  std::vector<BibEntry> entries;
  uint64_t line = 1;
  const char* counted = text.data();
  while (!text.empty()) {
    Scanner scanner(FirstSection(text));
    text.remove_prefix(scanner.rest().size());
    while (scanner.FindEntry()) {
      line += std::count(counted, scanner.rest().data(), '\n');
      counted = scanner.rest().data();
      if (std::optional<BibEntry> entry = TakeEntry(scanner)) {
        entry->line = line;
        entries.push_back(*std::move(entry));
      }
    }
  }
  return entries;
}

}  // namespace citecast
