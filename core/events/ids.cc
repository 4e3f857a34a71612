#include "core/events/ids.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace citecast {
namespace {

using View = absl::string_view;

// Drops the first of the prefixes that matches, in any case.
bool Skip(View& text, std::initializer_list<View> prefixes) {
  for (const View prefix : prefixes) {
    if (!text.empty() && absl::ascii_tolower(text[0]) == prefix[0] &&
        absl::StartsWithIgnoreCase(text, prefix)) {
      text = absl::StripLeadingAsciiWhitespace(text.substr(prefix.size()));
      return true;
    }
  }
  return false;
}

bool IsDigits(View text, size_t least, size_t most) {
  return text.size() >= least && text.size() <= most &&
         std::all_of(text.begin(), text.end(), absl::ascii_isdigit);
}

std::string PercentDecoded(View text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    // Escapes of other bytes than ASCII need not add up to UTF-8.
    if (text[i] == '%' && i + 2 < text.size() && text[i + 1] >= '2' &&
        text[i + 1] <= '7' && absl::ascii_isxdigit(text[i + 2])) {
      decoded += absl::HexStringToBytes(text.substr(i + 1, 2));
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

// YYMM and a serial number.
bool IsDatedSerial(View digits) {
  const View month = digits.substr(2, 2);
  return month >= "01" && month <= "12";
}

std::optional<KnownId> ParseArxiv(View id) {
  if (const size_t v = id.find_last_not_of("0123456789");
      v != View::npos && v + 1 < id.size() &&
      absl::ascii_tolower(id[v]) == 'v') {
    id = id.substr(0, v);
  }
  if (id.size() < 9) return std::nullopt;
  if (id[4] == '.' && IsDigits(id.substr(0, 4), 4, 4) &&
      IsDigits(id.substr(5), 4, 5) && IsDatedSerial(id)) {
    return KnownId{IdScheme::kArxiv, std::string(id)};
  }
  const View serial = id.substr(id.size() - 7);
  if (id[id.size() - 8] != '/' || !IsDigits(serial, 7, 7) ||
      !IsDatedSerial(serial)) {
    return std::nullopt;
  }
  // The subject class in "math.GT/0309136" is no part of the id.
  std::string archive = absl::AsciiStrToLower(
      id.substr(0, std::min(id.find('.'), id.size() - 8)));
  constexpr View kArchives =
      " hep-th hep-ph hep-ex hep-lat astro-ph cond-mat gr-qc quant-ph math cs "
      "math-ph nlin nucl-ex nucl-th physics q-bio q-alg alg-geom dg-ga "
      "funct-an "
      "chao-dyn solv-int patt-sol adap-org comp-gas cmp-lg chem-ph atom-ph "
      "acc-phys ao-sci bayes-an mtrl-th plasm-ph supr-con ";
  const size_t at = kArchives.find(archive);
  if (archive.empty() || at == View::npos || at == 0 ||
      !absl::StrContains(kArchives.substr(at - 1),
                         absl::StrCat(" ", archive, " "))) {
    return std::nullopt;
  }
  absl::StrAppend(&archive, "/", serial);
  return KnownId{IdScheme::kArxiv, std::move(archive)};
}

std::optional<KnownId> ParseDoi(View id) {
  const size_t slash = id.find('/');
  if (!absl::StartsWith(id, "10.") || slash == View::npos || slash < 7 ||
      slash + 1 == id.size() || id.find_first_not_of("0123456789.") != slash) {
    return std::nullopt;
  }
  if (View rest = id; Skip(rest, {"10.48550/arxiv."})) {
    if (auto arxiv = ParseArxiv(rest)) return arxiv;
  }
  return KnownId{IdScheme::kDoi, absl::AsciiStrToLower(id)};
}

std::optional<KnownId> ParseOpenAlex(View id, size_t least_digits) {
  if (!Skip(id, {"w"}) || !IsDigits(id, least_digits, 19)) return std::nullopt;
  return KnownId{IdScheme::kOpenAlex, absl::StrCat("W", id)};
}

}  // namespace

std::optional<KnownId> ParseId(View id) {
  id = absl::StripAsciiWhitespace(id);
  Skip(id, {"https://", "http://"});
  Skip(id, {"www.", "dx.", "export.", "api."});
  if (Skip(id, {"doi.org/"})) {
    return ParseDoi(absl::StripAsciiWhitespace(PercentDecoded(id)));
  }
  if (Skip(id, {"doi:", "doi ", "urn:doi:", "info:doi/"})) {
    Skip(id, {"https://doi.org/"});
    return ParseDoi(id);
  }
  if (Skip(id, {"arxiv.org/abs/", "arxiv.org/pdf/", "arxiv.org/html/",
                "arxiv:", "arxiv ", "oai:arxiv.org:"})) {
    // As in "2101.00001v2.pdf" and "2101.00001 [hep-th]".
    id = id.substr(0, id.find_first_of(" [?#"));
    return ParseArxiv(absl::StripSuffix(absl::StripSuffix(id, "/"), ".pdf"));
  }
  if (Skip(id, {"openalex.org/works/", "openalex.org/", "openalex:"})) {
    return ParseOpenAlex(id, 1);
  }
  if (auto doi = ParseDoi(id)) return doi;
  // A short "w1" is more likely someone's own id.
  if (auto work = ParseOpenAlex(id, 5)) return work;
  return ParseArxiv(id);
}

std::string IdKey(View id) {
  std::optional<KnownId> known = ParseId(id);
  return known ? std::move(known->text) : std::string(id);
}

}  // namespace citecast
