// Works from OpenAlex's API and snapshots.

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/formats/json/plain_text.h"
#include "client/formats/json/source.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

constexpr absl::string_view kSite = "https://openalex.org/";

bool Recognises(Json work) {
  if (work["referenced_works"].exists() || work["authorships"].exists()) {
    return true;
  }
  // Our own records may use OpenAlex's ids.
  return absl::StartsWith(work["id"].Text(), kSite) &&
         (work["publication_date"].exists() || work["doi"].exists() ||
          work["publication_year"].exists() || work["display_name"].exists() ||
          work["abstract_inverted_index"].exists()) &&
         !work["references"].exists() && !work["time"].exists();
}

absl::StatusOr<std::string> Uninvert(Json index) {
  std::vector<std::pair<int64_t, absl::string_view>> words;
  size_t bytes = 0;
  for (const auto [word, positions] : index.members()) {
    for (const Json position : Json(positions).Items()) {
      words.emplace_back(position.Integer().value_or(0),
                         absl::string_view(word.data(), word.size()));
      bytes += word.size() + 1;
      if (bytes > kMaxAbstractBytes) {
        return absl::InvalidArgumentError(absl::StrCat(
            "abstract: over the limit of ", kMaxAbstractBytes, " bytes"));
      }
    }
  }
  std::sort(words.begin(), words.end());
  std::string text;
  text.reserve(bytes);
  for (const auto& [position, word] : words) absl::StrAppend(&text, word, " ");
  return text;
}

absl::Status Read(Json work, Reading& reading) {
  const std::string id = NativeId("", work["id"].Text());
  if (!id.empty() && !absl::StartsWithIgnoreCase(id, "W")) {
    return absl::InvalidArgumentError(
        "id: not that of a work; export from OpenAlex's /works");
  }
  std::vector<std::string> ids = {
      std::string(work["doi"].Text()), id,
      NativeId("pmid:", work["ids"]["pmid"].Text())};
  for (const Json location : work["locations"].Items()) {
    const auto page = ParseId(location["landing_page_url"].Text());
    if (page && page->scheme == IdScheme::kArxiv) ids.push_back(page->text);
  }
  RETURN_IF_ERROR(reading.SetIds(ids));
  reading.OfferDate("publication_date", work["publication_date"].Text());
  reading.OfferDate("publication_year",
                    work["publication_year"].TextOrInteger());

  PaperEvent& paper = reading.record.paper;
  paper.title = PlainText(work["title"].Text());
  if (paper.title.empty()) paper.title = PlainText(work["display_name"].Text());
  if (const Json index = work["abstract_inverted_index"]; index.is_object()) {
    ASSIGN_OR_RETURN(const std::string abstract, Uninvert(index));
    paper.abstract = PlainAbstract(abstract);
  } else {
    paper.abstract = PlainAbstract(work["abstract"].Text());
  }
  for (const Json authorship : work["authorships"].Items()) {
    const absl::string_view name = authorship["author"]["display_name"].Text();
    reading.AddAuthor(name.empty() ? authorship["raw_author_name"].Text()
                                   : name);
  }

  const Json references = work["referenced_works"];
  reading.references = references.exists() ? Reading::References::kListed
                                           : Reading::References::kLeftOut;
  for (const Json cited : references.Items()) {
    reading.AddReference(IdKey(cited.Text()));
  }
  return absl::OkStatus();
}

}  // namespace

const JsonSource kOpenAlexSource = {
    Recognises, Read,
    "these OpenAlex works have no references: export again with "
    "referenced_works in select, or without select"};

}  // namespace citecast
