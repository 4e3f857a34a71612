// Any bytes as JSON, and as an id.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "absl/strings/string_view.h"
#include "client/formats/json/read_json.h"
#include "client/formats/json_lines_writer.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

void Require(bool condition) {
  if (!condition) std::abort();
}

// A few bytes at a time, so that every token comes to lie across two pieces.
class Trickle : public TextSource {
 public:
  explicit Trickle(absl::string_view text) : text_(text) {}

  absl::StatusOr<absl::string_view> Read() override {
    const absl::string_view piece = text_.substr(0, 7);
    text_.remove_prefix(piece.size());
    return piece;
  }

 private:
  absl::string_view text_;
};

// All that reading gives, as text.
std::string Transcript(TextSource& source) {
  struct Sink : RecordSink {
    absl::Status Add(Record record) override {
      Require(!record.paper.id.empty() && record.line > 0);
      text += std::to_string(record.line);
      AppendJsonLine(record.paper, text);
      return absl::OkStatus();
    }
    void Note(Remark /*remark*/, uint64_t line,
              absl::string_view detail) override {
      Require(!detail.empty());
      text.append(std::to_string(line)).append(detail.data(), detail.size());
    }

    std::string text;
  } sink;
  const absl::Status status = ReadJson(source, {}, sink);
  return sink.text + status.ToString();
}

void Check(absl::string_view text) {
  StringSource whole(text);
  Trickle trickle(text);
  Require(Transcript(whole) == Transcript(trickle));

  const std::string key = IdKey(text);
  Require(IdKey(key) == key);
}

}  // namespace
}  // namespace citecast

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  citecast::Check({reinterpret_cast<const char*>(data), size});
  return 0;
}
