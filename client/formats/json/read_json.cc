#include "client/formats/json/read_json.h"

#include <array>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/dated_sink.h"
#include "client/formats/json/source.h"
#include "client/formats/json/splitter.h"
#include "client/formats/tables/table_format.h"

namespace citecast {
namespace {

// The last takes whatever the others do not.
constexpr std::array kSources = {&kOpenAlexSource,
                                 &kSemanticScholarSource,
                                 &kSemanticScholarLinkSource,
                                 &kSemanticScholarBulkSource,
                                 &kCrossrefSource,
                                 &kInspireSource,
                                 &kCitecastSource};

constexpr size_t kMaxUnknownKeys = 20;
constexpr size_t kMaxUnknownKeyBytes = 64;

bool IsOpenCitation(Json object) {
  return object["citing"].exists() &&
         (object["oci"].exists() || object["timespan"].exists());
}

class JsonReader {
 public:
  JsonReader(const ReadOptions& options, RecordSink& sink)
      : sink_(sink), dated_(options.date_order, sink) {}

  absl::Status Read(Json object, uint64_t line) {
    if (IsOpenCitation(object)) return ReadOpenCitation(object, line);
    size_t source = 0;
    while (!kSources.at(source)->recognises(object)) ++source;
    Reading reading;
    const absl::Status status = kSources.at(source)->read(object, reading);
    for (const absl::string_view key : reading.unknown_keys) {
      if (unknown_keys_.size() == kMaxUnknownKeys) break;
      unknown_keys_.emplace(key.substr(0, kMaxUnknownKeyBytes));
    }
    if (!status.ok()) {
      sink_.Note(Remark::kBadRecord, line, status.message());
      return absl::OkStatus();
    }

    Seen& seen = seen_.at(source);
    seen.listed |= reading.references == Reading::References::kListed;
    seen.left_out |= reading.references == Reading::References::kLeftOut;
    for (size_t i = 0; i < reading.references_without_id; ++i) {
      sink_.Note(Remark::kReferenceWithoutId, line, "the reference has no id");
    }
    if (reading.record.paper.id.empty()) return absl::OkStatus();
    if (reading.record.date == Record::Date::kDerived) {
      sink_.Note(Remark::kFallbackDate, line,
                 absl::StrCat("no date of publication, so ", reading.date_field,
                              " stands in"));
    }
    reading.record.line = line;
    return dated_.Add(std::move(reading.record), reading.date_field,
                      reading.date);
  }

  absl::Status Finish() {
    absl::Status status = dated_.Finish();
    for (size_t source = 0; source < kSources.size(); ++source) {
      if (seen_.at(source).left_out && !seen_.at(source).listed) {
        sink_.Note(Remark::kNoUsableReferences, 0,
                   kSources.at(source)->without_references);
      }
    }
    if (!unknown_keys_.empty()) {
      sink_.Note(Remark::kNotice, 0,
                 "ignored unknown keys: " + absl::StrJoin(unknown_keys_, ", "));
    }
    return status;
  }

 private:
  // What one source's records did with their references.
  struct Seen {
    bool listed = false;
    bool left_out = false;
  };

  // OpenCitations' JSON has the columns of its CSV as keys.
  absl::Status ReadOpenCitation(Json object, uint64_t line) {
    const Row header = {.cells = {"citing", "cited", "creation", "timespan"}};
    if (!open_citations_) open_citations_ = OpenCitationsTable(header);
    Row row = {.line = line};
    for (const std::string& key : header.cells) {
      row.cells.push_back(object[key].TextOrInteger());
    }
    return open_citations_->Read(row, {dated_, sink_});
  }

  RecordSink& sink_;
  DatedSink dated_;
  std::unique_ptr<TableFormat> open_citations_;
  std::array<Seen, kSources.size()> seen_;
  std::set<std::string> unknown_keys_;
};

}  // namespace

absl::Status ReadJson(TextSource& text, const ReadOptions& options,
                      RecordSink& sink) {
  JsonReader reader(options, sink);
  absl::Status status = SplitJson(text, sink, [&](Json object, uint64_t line) {
    return reader.Read(object, line);
  });
  status.Update(reader.Finish());
  return status;
}

}  // namespace citecast
