// Works from Crossref's API and its public data file.

#include <string>

#include "absl/strings/str_cat.h"
#include "client/formats/json/plain_text.h"
#include "client/formats/json/source.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

Json WorkOf(Json object) {
  const Json message = object["message"];
  return message.is_object() ? message : object;
}

bool Recognises(Json object) {
  const Json work = WorkOf(object);
  return work["DOI"].exists() &&
         (work["issued"].is_object() || work["created"].is_object() ||
          work["title"].is_list() || work["reference"].is_list());
}

// A year, a month or a day; empty for [[null]].
std::string DateText(Json date) {
  std::string text;
  for (const Json part : date["date-parts"].First().Items()) {
    const std::string digits = part.TextOrInteger();
    if (digits.empty()) break;
    absl::StrAppend(&text, text.empty() ? "" : "-",
                    digits.size() == 1 ? "0" : "", digits);
  }
  return text;
}

absl::Status Read(Json object, Reading& reading) {
  const Json work = WorkOf(object);
  RETURN_IF_ERROR(reading.SetIds({std::string(work["DOI"].Text())}));
  for (const char* field :
       {"issued", "published", "published-online", "published-print"}) {
    reading.OfferDate(field, DateText(work[field]));
  }
  if (reading.date.empty()) {
    reading.OfferDate("created", DateText(work["created"]));
    if (!reading.date.empty()) reading.record.date = Record::Date::kDerived;
  }

  reading.record.paper.title = PlainText(work["title"].First().Text());
  reading.record.paper.abstract = PlainAbstract(work["abstract"].Text());
  for (const Json author : work["author"].Items()) {
    const absl::string_view family = author["family"].Text();
    reading.AddAuthor(family.empty()
                          ? std::string(author["name"].Text())
                          : absl::StrCat(author["given"].Text(), " ", family));
  }

  if (work["reference"].exists()) {
    reading.references = Reading::References::kListed;
  } else if (work["reference-count"].Integer() != 0 &&
             work["references-count"].Integer() != 0) {
    reading.references = Reading::References::kLeftOut;
  }
  for (const Json cited : work["reference"].Items()) {
    reading.AddReference(IdKey(cited["DOI"].Text()));
  }
  return absl::OkStatus();
}

}  // namespace

const JsonSource kCrossrefSource = {
    Recognises, Read,
    "these Crossref works have no references: export again with reference in "
    "select, or without select"};

}  // namespace citecast
