#ifndef CITECAST_CLIENT_FORMATS_JSON_LINES_READER_H_
#define CITECAST_CLIENT_FORMATS_JSON_LINES_READER_H_

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "client/formats/line_reader.h"
#include "core/events/event.h"

namespace citecast {

// Reads the product's JSON Lines, which docs/cli.md describes.
class JsonLinesReader {
 public:
  // `lines` must outlive the reader, and tells where each record was.
  explicit JsonLinesReader(LineReader& lines);
  ~JsonLinesReader();

  // Returns a paper or a citation that passes Validate(), a MalformedEvent for
  // a bad record, or nothing at the end. Errors are those of `lines`.
  absl::StatusOr<std::optional<Event>> Next();

  // The first few keys that are no part of the format, and were ignored.
  const std::set<std::string>& unknown_keys() const { return unknown_keys_; }

 private:
  struct Parser;

  absl::StatusOr<Event> Parse(const LineReader::Line& line);

  LineReader& lines_;
  std::unique_ptr<Parser> parser_;
  std::set<std::string> unknown_keys_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_LINES_READER_H_
