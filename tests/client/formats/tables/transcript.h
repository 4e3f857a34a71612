#ifndef CITECAST_TESTS_CLIENT_FORMATS_TABLES_TRANSCRIPT_H_
#define CITECAST_TESTS_CLIENT_FORMATS_TABLES_TRANSCRIPT_H_

#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/record.h"
#include "client/formats/tables/read_tables.h"
#include "client/formats/time_text.h"

namespace citecast {

// Keeps each record, remark and error as a line of text.
struct Transcript : RecordSink {
  absl::Status Add(Record record) override {
    constexpr std::array kKinds = {"", "edge ", "details "};
    constexpr std::array kDates = {" rough", " derived", " listed", ""};
    const PaperEvent& paper = record.paper;
    std::string line =
        absl::StrCat(kKinds[static_cast<int>(record.kind)], paper.id);
    if (paper.time) {
      absl::StrAppend(&line, " ", FormatRfc3339(*paper.time).substr(0, 10),
                      kDates[static_cast<int>(record.date)]);
    }
    const auto add = [&line](absl::string_view name, const std::string& text) {
      if (!text.empty()) absl::StrAppend(&line, " ", name, "=", text);
    };
    add("title", paper.title);
    add("abstract", paper.abstract);
    add("by", absl::StrJoin(paper.authors, "|"));
    add("cites", absl::StrJoin(paper.references, "|"));
    add("also", absl::StrJoin(paper.aliases, "|"));
    add("topics", absl::StrJoin(paper.topics, "|"));
    lines.push_back(line);
    records.push_back(std::move(record));
    return absl::OkStatus();
  }

  void Note(Remark remark, uint64_t line, absl::string_view detail) override {
    constexpr std::array kRemarks = {"bad", "no id", "fallback", "unusable",
                                     "notice"};
    lines.push_back(absl::StrCat(kRemarks[static_cast<int>(remark)], " ", line,
                                 ": ", detail));
  }

  std::vector<std::string> lines;
  std::vector<Record> records;
};

inline Transcript Transcribe(absl::string_view text,
                             const ReadOptions& options = {}) {
  Transcript transcript;
  StringSource source(text);
  const absl::Status status =
      ReadTables(text.substr(0, 64 << 10), source, options, transcript);
  if (!status.ok())
    transcript.lines.push_back(absl::StrCat("error ", status.message()));
  return transcript;
}

inline std::vector<std::string> Lines(absl::string_view text,
                                      const ReadOptions& options = {}) {
  return Transcribe(text, options).lines;
}

}  // namespace citecast

#endif  // CITECAST_TESTS_CLIENT_FORMATS_TABLES_TRANSCRIPT_H_
