// Most of these texts are not HTML, and an HTML parser would take the rest of
// "if a<b then" for a tag. So tags are recognised here, and strictly.

#include "client/formats/json/plain_text.h"

#include <libxml/HTMLparser.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"

namespace citecast {
namespace {

using absl::string_view;

constexpr size_t kLongestTag = 1000;
constexpr size_t kLongestEntity = 10;
constexpr std::array<string_view, 7> kHeadings = {"title", "h1", "h2", "h3",
                                                  "h4",    "h5", "h6"};
constexpr std::array<string_view, 11> kBlocks = {
    "p",  "br", "break",     "div",      "sec",         "li",
    "td", "tr", "list-item", "abstract", "disp-formula"};

template <typename Names>
bool IsOneOf(const Names& names, string_view name) {
  return std::any_of(names.begin(), names.end(), [name](string_view known) {
    return absl::EqualsIgnoreCase(known, name);
  });
}

struct Tag {
  string_view name;  // Without its namespace.
  size_t bytes = 0;
  bool closes = false;
  // It may be mathematics, as in "<n>", unless a closing tag matches it.
  bool doubtful = false;
};

// `text` starts with "<".
std::optional<Tag> ReadTag(string_view text) {
  text = text.substr(1, kLongestTag);
  const size_t end = text.find_first_of("<>");
  if (end == string_view::npos || text[end] != '>') return std::nullopt;
  string_view inside = text.substr(0, end);
  const bool closes = absl::ConsumePrefix(&inside, "/");
  const bool is_empty = absl::ConsumeSuffix(&inside, "/");
  const string_view name = inside.substr(0, inside.find_first_of(" \t\r\n"));
  const string_view attributes =
      absl::StripAsciiWhitespace(inside.substr(name.size()));
  const auto in_name = [](char c) {
    return absl::ascii_isalnum(c) || c == ':' || c == '-' || c == '_';
  };
  if (name.empty() || !absl::ascii_isalpha(name[0]) ||
      !std::all_of(name.begin(), name.end(), in_name)) {
    return std::nullopt;
  }
  const bool has_values = absl::StrContains(attributes, "=\"") ||
                          absl::StrContains(attributes, "='");
  return Tag{.name = name.substr(name.rfind(':') + 1),
             .bytes = end + 2,
             .closes = closes,
             .doubtful = !closes && !is_empty && !has_values &&
                         !absl::StrContains(name, ':') &&
                         !absl::EqualsIgnoreCase(inside, "br")};
}

std::set<string_view> ClosedNames(string_view text) {
  std::set<string_view> names;
  for (size_t at = text.find("</"); at != string_view::npos;
       at = text.find("</", at + 1)) {
    if (const auto tag = ReadTag(text.substr(at))) names.insert(tag->name);
  }
  return names;
}

// `text` starts with "&". Returns how much of it was read.
size_t AppendEntity(string_view text, std::string& plain) {
  const size_t end = text.substr(0, kLongestEntity).find(';');
  string_view name = text.substr(1, end == string_view::npos ? 0 : end - 1);
  uint32_t code = 0;
  if (absl::StartsWithIgnoreCase(name, "#x")) {
    if (!absl::SimpleHexAtoi(name.substr(2), &code)) code = 0;
  } else if (absl::ConsumePrefix(&name, "#")) {
    if (!absl::SimpleAtoi(name, &code)) code = 0;
  } else if (const htmlEntityDesc* entity = htmlEntityLookup(
                 reinterpret_cast<const xmlChar*>(std::string(name).c_str()))) {
    code = entity->value;
  }
  if (code == 0 || !U_IS_UNICODE_CHAR(code)) {
    plain += '&';
    return 1;
  }
  constexpr uint32_t kNoBreakSpace = 0xA0;
  if (code < ' ' || code == kNoBreakSpace) code = ' ';
  icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(plain);
  return end + 1;
}

std::string WithoutMarkup(string_view text, bool keep_headings) {
  const std::set<string_view> closed = ClosedNames(text);
  std::string plain;
  plain.reserve(text.size());
  size_t heading_start = string_view::npos;
  while (true) {
    const size_t run =
        std::find_if(text.begin(), text.end(),
                     [](char c) { return c == '<' || c == '&'; }) -
        text.begin();
    plain.append(text.data(), run);
    text.remove_prefix(run);
    if (text.empty()) break;
    if (text[0] == '&') {
      text.remove_prefix(AppendEntity(text, plain));
      continue;
    }
    const std::optional<Tag> tag = ReadTag(text);
    if (!tag || (tag->doubtful && !closed.contains(tag->name))) {
      plain += '<';
      text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(tag->bytes);
    const bool is_heading = IsOneOf(kHeadings, tag->name);
    if (is_heading && !keep_headings) {
      if (tag->closes && heading_start < plain.size()) {
        plain.resize(heading_start);
      }
      heading_start = tag->closes ? string_view::npos : plain.size();
    }
    if (is_heading || IsOneOf(kBlocks, tag->name)) plain += ' ';
  }
  std::replace_if(plain.begin(), plain.end(), absl::ascii_isspace, ' ');
  absl::RemoveExtraAsciiWhitespace(&plain);
  return plain;
}

}  // namespace

std::string PlainText(string_view text) {
  return WithoutMarkup(text, /*keep_headings=*/true);
}

std::string PlainAbstract(string_view text) {
  std::string plain = WithoutMarkup(text, /*keep_headings=*/false);
  // A heading that has lost its tags, but not as in "Abstract algebra is".
  for (const string_view heading : {"Abstract ", "Abstract: ", "Abstract. "}) {
    if (absl::StartsWithIgnoreCase(plain, heading) &&
        absl::ascii_isupper(plain[heading.size()])) {
      return plain.substr(heading.size());
    }
  }
  return plain;
}

}  // namespace citecast
