#ifndef CITECAST_TESTS_CLIENT_FORMATS_JSON_TRANSCRIPT_H_
#define CITECAST_TESTS_CLIENT_FORMATS_JSON_TRANSCRIPT_H_

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/formats/json_lines_writer.h"
#include "client/formats/read.h"

namespace citecast {

// What reading `text` gives: "LINE KIND JSON" for a record, "LINE REMARK:
// detail" for a note, and "stopped: cause" for an error.
inline std::vector<std::string> Transcript(absl::string_view text,
                                           const ReadOptions& options = {}) {
  struct Sink : RecordSink {
    absl::Status Add(Record record) override {
      constexpr std::array kKinds = {" paper ", " citations ", " details "};
      std::string& line = lines.emplace_back(
          absl::StrCat(record.line, kKinds.at(static_cast<int>(record.kind))));
      AppendJsonLine(record.paper, line);
      line.pop_back();
      return absl::OkStatus();
    }
    void Note(Remark remark, uint64_t line, absl::string_view detail) override {
      constexpr std::array kRemarks = {
          " bad: ", " no id: ", " fallback: ", " no references: ", " notice: "};
      lines.push_back(
          absl::StrCat(line, kRemarks.at(static_cast<int>(remark)), detail));
    }

    std::vector<std::string> lines;
  } sink;
  StringSource source(text);
  if (const absl::Status end = ReadRecords(source, options, sink); !end.ok()) {
    sink.lines.push_back(absl::StrCat("stopped: ", end.message()));
  }
  return std::move(sink.lines);
}

}  // namespace citecast

#endif  // CITECAST_TESTS_CLIENT_FORMATS_JSON_TRANSCRIPT_H_
