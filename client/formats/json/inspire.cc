// Literature records from INSPIRE.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "client/formats/json/plain_text.h"
#include "client/formats/json/source.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

constexpr absl::string_view kPrefix = "inspire:";

// Dumps hold the metadata alone.
Json MetadataOf(Json hit) {
  const Json metadata = hit["metadata"];
  return metadata.is_object() ? metadata : hit;
}

bool Recognises(Json hit) {
  const Json paper = MetadataOf(hit);
  return paper["control_number"].exists() || paper["titles"].is_list();
}

std::vector<std::string> Ids(Json hit, Json paper) {
  std::vector<std::string> ids;
  for (const Json doi : paper["dois"].Items()) {
    // Other material, such as an erratum, is another document.
    const absl::string_view material = doi["material"].Text();
    if (material.empty() || material == "publication" ||
        material == "preprint") {
      ids.emplace_back(doi["value"].Text());
    }
  }
  for (const Json eprint : paper["arxiv_eprints"].Items()) {
    ids.emplace_back(eprint["value"].Text());
  }
  const Json number = paper["control_number"];
  ids.push_back(NativeId(
      kPrefix, (number.exists() ? number : hit["id"]).TextOrInteger()));
  for (const Json merged : paper["deleted_records"].Items()) {
    ids.push_back(NativeId(kPrefix, merged["$ref"].Text()));
  }
  return ids;
}

// Supervisors and editors are listed too.
bool IsAuthor(Json person) {
  const std::vector<Json> roles = person["inspire_roles"].Items();
  return roles.empty() ||
         std::any_of(roles.begin(), roles.end(),
                     [](Json role) { return role.Text() == "author"; });
}

// TeX sets mathematics between dollar signs.
std::string WithoutDollars(std::string text) {
  if (std::count(text.begin(), text.end(), '$') % 2 == 0) std::erase(text, '$');
  return text;
}

absl::Status Read(Json hit, Reading& reading) {
  const Json paper = MetadataOf(hit);
  RETURN_IF_ERROR(reading.SetIds(Ids(hit, paper)));
  reading.OfferDate("earliest_date", paper["earliest_date"].Text());
  reading.OfferDate("preprint_date", paper["preprint_date"].Text());
  for (const Json imprint : paper["imprints"].Items()) {
    reading.OfferDate("imprints", imprint["date"].Text());
  }
  for (const Json journal : paper["publication_info"].Items()) {
    reading.OfferDate("publication_info", journal["year"].TextOrInteger());
  }
  reading.OfferDate("thesis_info", paper["thesis_info"]["date"].Text());

  reading.record.paper.title =
      WithoutDollars(PlainText(paper["titles"].First()["title"].Text()));
  reading.record.paper.abstract =
      WithoutDollars(PlainAbstract(paper["abstracts"].First()["value"].Text()));
  for (const Json person : paper["authors"].Items()) {
    if (IsAuthor(person)) reading.AddAuthor(person["full_name"].Text());
  }

  const Json references = paper["references"];
  reading.references = references.exists() ? Reading::References::kListed
                                           : Reading::References::kLeftOut;
  for (const Json cited : references.Items()) {
    std::string id = NativeId(kPrefix, cited["record"]["$ref"].Text());
    if (id.empty()) id = IdKey(cited["reference"]["dois"].First().Text());
    if (id.empty()) id = IdKey(cited["reference"]["arxiv_eprint"].Text());
    reading.AddReference(std::move(id));
  }
  return absl::OkStatus();
}

}  // namespace

const JsonSource kInspireSource = {
    Recognises, Read,
    "these INSPIRE records have no references: export again with references "
    "in fields, or without fields"};

}  // namespace citecast
