#include "core/text/markup.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace citecast {
namespace {

using absl::string_view;

constexpr size_t kLongestTag = 200;
constexpr size_t kLongestEntity = 10;
constexpr std::array kEntityAccents = {"acute", "grave", "uml",
                                       "circ",  "tilde", "cedil",
                                       "ring",  "slash", "caron"};

size_t Letters(string_view text) {
  return std::find_if_not(text.begin(), text.end(), absl::ascii_isalpha) -
         text.begin();
}

// Each of these reads from the start of `text`, adds what stands for it to
// `plain`, and returns how much it read.

size_t ReadTag(string_view text, std::string& plain) {
  plain += ' ';
  const string_view inside = text.substr(1, kLongestTag);
  const size_t end = inside.find_first_of("<>$");
  if (end == string_view::npos || inside[end] != '>') return 1;
  const string_view tag = inside.substr(inside[0] == '/' ? 1 : 0, end);
  // A tag with a space has attributes, or closes itself: "a<b and c>d" is text.
  const bool is_tag = Letters(tag) > 0 &&
                      (!absl::StrContains(inside.substr(0, end), ' ') ||
                       absl::StrContains(tag, "=\"") ||
                       absl::StrContains(tag, "='") || inside[end - 1] == '/');
  return is_tag ? end + 2 : 1;
}

size_t ReadEntity(string_view text, std::string& plain) {
  const size_t end = text.substr(0, kLongestEntity).find(';');
  const string_view name =
      text.substr(1, end == string_view::npos ? 0 : end - 1);
  uint32_t code = 0;
  if (absl::StartsWithIgnoreCase(name, "#x")
          ? absl::SimpleHexAtoi(name.substr(2), &code)
      : absl::StartsWith(name, "#") ? absl::SimpleAtoi(name.substr(1), &code)
                                    : false) {
    icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(plain);
    return end + 1;
  }
  const bool is_accented =
      !name.empty() && std::count(kEntityAccents.begin(), kEntityAccents.end(),
                                  name.substr(1)) > 0;
  plain += is_accented ? name[0] : ' ';
  return !name.empty() && Letters(name) == name.size() ? end + 1 : 1;
}

size_t ReadCommand(string_view text, std::string& plain) {
  const string_view name = text.substr(1, Letters(text.substr(1)));
  const size_t end = 1 + name.size();
  if (name.empty()) {
    if (text.size() > 1 && absl::StrContains("'`\"^~=.-", text[1])) return 2;
    plain += ' ';
    return 1;
  }
  if (name.size() == 1 &&
      absl::StrContains("cvuHkrdb", name[0])) {  // \c{c}, \v S
    return end + (absl::StartsWith(text.substr(end), " ") ? 1 : 0);
  }
  const bool is_letter =
      name.size() == 1 || name == "ss" || name == "ae";  // \o, \l
  if (!is_letter) plain += ' ';
  plain.append(name.data(), name.size());
  if (!is_letter) plain += ' ';
  return end;
}

}  // namespace

std::string StripMarkup(string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    size_t read = 1;
    switch (text[0]) {
      case '<':
        read = ReadTag(text, plain);
        break;
      case '&':
        read = ReadEntity(text, plain);
        break;
      case '\\':
        read = ReadCommand(text, plain);
        break;
      case '{':
      case '}':
        break;
      // Unicode would join the words on either side of these.
      case '_':
      case '.':
      case ':':
        plain += ' ';
        break;
      default:
        plain += text[0];
    }
    text.remove_prefix(read);
  }
  return plain;
}

}  // namespace citecast
