// Semantic Scholar's API answers, and its bulk datasets, whose keys are the
// same in lower case.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "client/formats/json/plain_text.h"
#include "client/formats/json/source.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

std::string CorpusId(Json id) {
  return NativeId("corpusid:", id.TextOrInteger());
}

absl::Status ReadFacts(Json paper, Json external_ids, std::string paper_id,
                       std::string corpus_id, Reading& reading) {
  RETURN_IF_ERROR(reading.SetIds(
      {std::string(external_ids["DOI"].Text()),
       std::string(external_ids["ArXiv"].Text()), std::move(paper_id),
       std::move(corpus_id), CorpusId(external_ids["CorpusId"]),
       NativeId("pmid:", external_ids["PubMed"].TextOrInteger())}));
  reading.OfferDate("year", paper["year"].TextOrInteger());
  reading.record.paper.title = PlainText(paper["title"].Text());
  reading.record.paper.abstract = PlainAbstract(paper["abstract"].Text());
  for (const Json author : paper["authors"].Items()) {
    reading.AddAuthor(author["name"].Text());
  }
  return absl::OkStatus();
}

bool IsApiPaper(Json paper) {
  return paper["paperId"].exists() && !paper["id"].exists();
}

absl::Status ReadApiPaper(Json paper, Reading& reading) {
  reading.OfferDate("publicationDate", paper["publicationDate"].Text());
  RETURN_IF_ERROR(ReadFacts(paper, paper["externalIds"],
                            NativeId("s2:", paper["paperId"].Text()),
                            CorpusId(paper["corpusId"]), reading));
  const std::vector<Json> references = paper["references"].Items();
  for (const Json cited : references) {
    std::string id = NativeId("s2:", cited["paperId"].Text());
    if (id.empty()) id = IdKey(cited["externalIds"]["DOI"].Text());
    reading.AddReference(std::move(id));
  }
  // A batch answer may empty the list without a word.
  const std::optional<int64_t> count = paper["referenceCount"].Integer();
  if (!references.empty()) {
    reading.references = Reading::References::kListed;
  } else if (count ? *count > 0 : !paper["references"].is_list()) {
    reading.references = Reading::References::kLeftOut;
  }
  return absl::OkStatus();
}

// An entry in the references or the citations of a paper that goes unnamed.
bool IsLink(Json link) {
  return link["citedPaper"].exists() || link["citingPaper"].exists();
}

absl::Status ReadLink(Json link, Reading& reading) {
  const Json paper =
      link[link["citedPaper"].exists() ? "citedPaper" : "citingPaper"];
  if (paper["paperId"].Text().empty()) {
    reading.AddReference("");
  } else {
    RETURN_IF_ERROR(ReadApiPaper(paper, reading));
  }
  reading.references = Reading::References::kLeftOut;
  return absl::OkStatus();
}

bool IsBulkRow(Json row) {
  return (row["corpusid"].exists() || row["citingcorpusid"].exists()) &&
         !row["id"].exists();
}

absl::Status ReadBulkRow(Json row, Reading& reading) {
  Record& record = reading.record;
  if (const Json citing = row["citingcorpusid"]; citing.exists()) {
    const std::string citer = CorpusId(citing);
    reading.AddReference(citer.empty() ? "" : CorpusId(row["citedcorpusid"]));
    record.kind = Record::Kind::kCitations;
    if (!record.paper.references.empty()) record.paper.id = citer;
    return absl::OkStatus();
  }
  if (!row["title"].exists()) {
    if (!row["abstract"].exists()) {
      return absl::InvalidArgumentError(
          "corpusid: of Semantic Scholar's datasets, only papers, citations "
          "and abstracts are read");
    }
    record.kind = Record::Kind::kDetails;
  }
  const absl::string_view url = row["url"].Text();
  reading.OfferDate("publicationdate", row["publicationdate"].Text());
  return ReadFacts(
      row, row["externalids"],
      absl::StrContains(url, "/paper/") ? NativeId("s2:", url) : "",
      CorpusId(row["corpusid"]), reading);
}

}  // namespace

const JsonSource kSemanticScholarSource = {
    IsApiPaper, ReadApiPaper,
    "these Semantic Scholar papers have no references: ask /paper/batch for "
    "them again, in smaller batches, with references.paperId in fields"};

const JsonSource kSemanticScholarLinkSource = {
    IsLink, ReadLink,
    "this Semantic Scholar answer never names the paper whose references or "
    "citations it lists, so it gives no citations: ask /paper/batch instead, "
    "with references.paperId in fields"};

const JsonSource kSemanticScholarBulkSource = {IsBulkRow, ReadBulkRow};

}  // namespace citecast
